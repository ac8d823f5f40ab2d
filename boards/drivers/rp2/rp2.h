/* What the files of the RP2040 and RP2350 share. The build defines CLOCK, and RP2350 for that chip.
 * Registers have their datasheets' names. */
#ifndef BOARDS_DRIVERS_RP2_RP2_H
#define BOARDS_DRIVERS_RP2_RP2_H

#include "boards/cpu/cortex_m.h"

#ifdef RP2350
#include "boards/drivers/rp2/rp2350.h"
#else
#include "boards/drivers/rp2/rp2040.h"
#endif

#define SIO 0xD0000000U
#define SIO_FIFO_ST (SIO + 0x50)
#define GPIO_CTRL(pin) (IO_BANK0 + 4 + 8 * (pin))
#define GPIO_PAD(pin) (PADS_BANK0 + 4 + 4 * (pin))

static inline uint32_t microseconds(void) {
    return read_register(TIMER + 0x28); /* TIMERAWL */
}

/* clocks.c */

/* Runs the cores and the UART at CLOCK, the USB controller at 48 MHz, and the timer. */
void start_clocks(void);

/* Puts blocks into their first state. Their clocks must be running. */
void reset_blocks(uint32_t blocks);

/* board.c */

/* Until an interrupt is raised, as by either line, and for 66 ms at most. */
void doze(void);

/* The chip's boot file. The ROM runs on a stack of its own, so the proof stops here. */
__attribute__((noreturn)) void leave_for_loader(void);

#endif
