/* Sleeping on a Cortex-M until a peripheral has something. */
#ifndef BOARDS_CPU_CORTEX_M_H
#define BOARDS_CPU_CORTEX_M_H

#include "boards/cpu/registers.h"

#define NVIC_ISER(irq) (0xE000E100U + (irq) / 32 * 4)
#define NVIC_ICPR(irq) (0xE000E280U + (irq) / 32 * 4)

static inline void wake_on(uint32_t irq) {
    write_register(NVIC_ISER(irq), BIT(irq % 32));
}

/* The pending bit is cleared before each look, so an event just after the look ends the sleep. */
static inline void sleep_until(uint32_t irq, uintptr_t status, uint32_t bits) {
    for (;;) {
        write_register(NVIC_ICPR(irq), BIT(irq % 32));
        if (read_register(status) & bits) {
            return;
        }
        wait_for_interrupt();
    }
}

#endif
