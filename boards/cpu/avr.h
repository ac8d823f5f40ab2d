/* Sleeping on an AVR. Interrupts are off at all other times. */
#ifndef BOARDS_CPU_AVR_H
#define BOARDS_CPU_AVR_H

/* The instruction after `sei` always runs, so an interrupt that is already pending ends this sleep
 * rather than being spent before it. simavr lets two instructions run, hence the `nop`. */
static inline void wait_for_interrupt(void) {
    __asm__ volatile("sei\n\tsleep\n\tnop\n\tcli" ::: "memory");
}

#endif
