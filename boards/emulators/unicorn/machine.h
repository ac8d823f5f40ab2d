/* A chip at work: Unicorn runs its CPU, and its model answers for the registers. */
#ifndef BOARDS_EMULATORS_UNICORN_MACHINE_H
#define BOARDS_EMULATORS_UNICORN_MACHINE_H

#include "boards/emulators/unicorn/chip.h"

struct outcome {
    struct readings readings; /* at the end */
    uint64_t led_flashes;     /* how often the LED came on */
    uint64_t *runs;           /* of the instruction at each even place of the flash, if counted */
};

/* Runs from reset until the chip waits for a byte on a closed line. */
struct outcome machine_run(const struct chip *model, uint8_t *flash, bool count_instructions);

#endif
