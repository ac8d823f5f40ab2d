/* All that a 32-bit board's code does to its chip. The tests put a model of the chip behind it. */
#ifndef BOARDS_CPU_HARDWARE_H
#define BOARDS_CPU_HARDWARE_H

#include <stdint.h>

static inline uint32_t read_register(uintptr_t address) {
    return *(volatile uint32_t *)address;
}

/* The barrier keeps GCC 12 from moving a variable's store out of a loop around this write, which
 * makes it repeat the write as well. */
static inline void write_register(uintptr_t address, uint32_t value) {
    __asm__ volatile("" ::: "memory");
    *(volatile uint32_t *)address = value;
}

/* Interrupts are masked, so one that is pending ends the sleep with no handler and no stack. */
static inline void wait_for_interrupt(void) {
    __asm__ volatile("wfi" ::: "memory");
#ifdef __thumb__
    /* An STM32 that keeps its clock for a probe may wake to wrongly fetched instructions. */
    __asm__ volatile("isb");
#endif
}

#endif
