/* Sleeping on an AVR. Interrupts are off at all other times. */
#ifndef BOARDS_CPU_AVR_H
#define BOARDS_CPU_AVR_H

/* The instruction after `sei` always runs, so an interrupt that is already pending ends this sleep
 * rather than being spent before it. The one after the handler always runs too. */
static inline void wait_for_interrupt(void) {
    __asm__ volatile("sei\n\tsleep\n\tcli" ::: "memory");
}

#endif
