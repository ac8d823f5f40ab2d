/* The real firmware, stepped one request at a time, so that one process can be many boards. */
#ifndef TESTS_QUILT_CHIP_H
#define TESTS_QUILT_CHIP_H

#include "host/schedule/frames.h"

#define CHIP_MOST_ANSWER_BYTES (WIRE_MAX_RUN * TILE_ANSWER_BYTES)

struct chip {
    const rq_scene *flash; /* NULL if it is blank */
    void *pool;
    uint32_t pool_bytes;
    bool adopted;
};

/* All three give the size of the answer. */
size_t chip_restart(struct chip *chip, uint8_t *answer);
size_t chip_fault(struct chip *chip, uint8_t *answer);

/* `frame` has one flag, at its end. */
size_t chip_serve(struct chip *chip, const uint8_t *frame, uint8_t *answer);

#endif
