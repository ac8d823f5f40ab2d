/* For a worker with BOARD_HAS_OUTBOX. */
#ifndef FIRMWARE_OUTBOX_H
#define FIRMWARE_OUTBOX_H

#include "firmware/wire.h"

/* A whole tile, which leaves while the next is traced. */
typedef struct rq_outbox {
    bool may_code;
    uint8_t next, end; /* of the bytes that are still to go */
    uint8_t bytes[1 + sizeof(struct wire_tile) + WIRE_CHECK_BYTES];
} rq_outbox;

/* Fills the empty outbox with a tile, coded if that is allowed and shorter. */
void rq_outbox_put(rq_outbox *outbox, uint8_t left, const rq_pixel pixels[RQ_TILE_PIXELS],
                   uint32_t crc);

#endif
