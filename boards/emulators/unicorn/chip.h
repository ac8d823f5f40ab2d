/* A model of a chip: its memories, and those of its registers that the firmware has reason to
 * touch. Where silicon would ignore the firmware or misbehave, a model ends the run and says why.
 */
#ifndef BOARDS_EMULATORS_UNICORN_CHIP_H
#define BOARDS_EMULATORS_UNICORN_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct region {
    uint32_t address, size;
};

struct chip_register {
    const char *name;
    uint32_t address, reset;
};

/* A clock that never gets ready, to try the firmware's fallback. */
enum broken_clock {
    NOTHING_BROKEN,
    BROKEN_CRYSTAL,
    BROKEN_PLL
};

/* What could be measured from outside. */
struct readings {
    double hertz, baud;
    bool led_lit;
};

struct chip {
    const char *name;
    const struct cpu *cpu;
    struct region flash, ram;
    struct region factory_data;            /* read through registers too */
    const struct chip_register *registers; /* ends with one that has no name */

    uint32_t (*read)(uint32_t address);
    void (*write)(uint32_t address, uint32_t value);
    struct readings (*measure)(void);

    bool (*holds_byte)(void); /* one that the firmware has not taken */
    void (*receive)(uint8_t byte);
    bool (*byte_wakes)(void); /* whether it ends a sleep */
};

extern const struct chip nrf52833, stm32f103, ch32v003;

/* What the machine offers to a model. */

extern enum broken_clock broken_clock;

/* The value that a register holds. */
uint32_t *kept(uint32_t address);

/* Ends the run unless the condition holds. `mistake` goes on from "the firmware". */
void insist(bool condition, const char *mistake);

/* Hands the chip the host's next byte, if that has come and the chip has room. */
void listen_to_host(void);

/* Takes effect when the register's write is over. */
void restart_chip(void);

static inline uint32_t field(uint32_t value, unsigned lowest, unsigned width) {
    return value >> lowest & ((1U << width) - 1);
}

static inline bool bit(uint32_t value, unsigned number) {
    return field(value, number, 1);
}

#endif
