/* Fields of memory-mapped registers. */
#ifndef BOARDS_CPU_REGISTERS_H
#define BOARDS_CPU_REGISTERS_H

#include "boards/cpu/hardware.h"
#include <stdbool.h>

#define BIT(number) (UINT32_C(1) << (number))

/* A look takes 4 cycles or more, so this is at least 25 ms on a reset clock of up to 16 MHz. A
 * crystal starts in about 2 ms. */
#define CLOCK_LOOKS 100000

static inline void write_field(uintptr_t address, uint32_t mask, uint32_t value) {
    write_register(address, (read_register(address) & ~mask) | value);
}

static inline void set_bits(uintptr_t address, uint32_t bits) {
    write_field(address, bits, bits);
}

/* By shifts and subtractions, for the few times that a driver needs one: a board never divides. */
static inline uint32_t quotient_of(uint32_t rest, uint32_t divisor) {
    uint32_t quotient = 0;
    for (int bit = 31; bit >= 0; bit--) {
        if (rest >> bit >= divisor) {
            rest -= divisor << bit;
            quotient |= BIT(bit);
        }
    }
    return quotient;
}

/* A UART's hertz / rate, to the nearest. */
static inline uint32_t divisor_for(uint32_t hertz, uint32_t rate) {
    return quotient_of(hertz + rate / 2, rate);
}

/* Waits for a clock's status. False if it never comes, as with a broken crystal or in QEMU. */
static inline bool await_field(uintptr_t address, uint32_t mask, uint32_t value) {
    for (uint32_t look = 0; look < CLOCK_LOOKS; look++) {
        if ((read_register(address) & mask) == value) {
            return true;
        }
    }
    return false;
}

static inline bool await_bits(uintptr_t address, uint32_t bits) {
    return await_field(address, bits, bits);
}

#endif
