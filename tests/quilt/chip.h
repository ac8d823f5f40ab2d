/* The real worker with a UART of plain memory, so that one process can be many boards. */
#ifndef TESTS_QUILT_CHIP_H
#define TESTS_QUILT_CHIP_H

#define BOARD_NAME "simulated"
#define BOARD_HAS_POOL 1

#include "firmware/worker.h"
#include "host/schedule/frames.h"

struct chip {
    rq_worker worker;
    const rq_scene *flash; /* NULL if it is blank */
    void *pool;
    uint32_t pool_bytes;
    uint8_t heard[960]; /* what waits in the UART, from `taken` up to `heard_count` */
    size_t taken, heard_count;
    uint8_t sent[WIRE_MAX_RUN * TILE_ANSWER_BYTES]; /* its owner empties this */
    size_t sent_count;
};

void chip_restart(struct chip *chip);

/* Puts a byte into the UART. */
void chip_hear(struct chip *chip, uint8_t byte);
size_t chip_waiting(const struct chip *chip);

/* Hears the bytes and works until it is idle. Then `sent` holds just its answers to them. */
void chip_serve(struct chip *chip, const uint8_t *bytes, size_t count);

#endif
