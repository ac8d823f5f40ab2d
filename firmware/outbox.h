/* For a worker with BOARD_HAS_OUTBOX. */
#ifndef FIRMWARE_OUTBOX_H
#define FIRMWARE_OUTBOX_H

#include "firmware/worker.h"

/* Fills the empty outbox with a tile, coded if that is allowed and shorter. */
void rq_outbox_put(rq_outbox *outbox, uint8_t left, const rq_pixel pixels[RQ_TILE_PIXELS],
                   uint32_t crc);

/* Sends as much as the line takes at once or, if it `waits`, all. */
static inline void rq_outbox_send(rq_worker *worker, bool waits) {
    rq_outbox *outbox = worker->outbox;
    uint_fast8_t next = outbox->next;
    if (next != outbox->end) {
        for (; next != outbox->end && (waits || rq_board_can_send(worker)); next++) {
            rq_board_send(worker, outbox->bytes[next]);
        }
        outbox->next = (uint8_t)next;
    }
}

#endif
