/* Start-up for AVR. The proof starts at on_reset, where the stack is empty, and adds on_interrupt
 * to its deepest point. */
#include "boards/cpu/start.h"
#include <avr/io.h>

#ifdef __AVR_HAVE_JMP_CALL__
#define VECTOR_BYTES 4
#define CALL call
#else
#define VECTOR_BYTES 2
#define CALL rcall
#endif

/* One interrupt is in use, and only to end a sleep. The table stops there. */
    .section .vectors, "ax"
    .global vectors
vectors:
    rjmp reset
#ifdef __AVR_ATtiny85__
/* In the place of an unused vector, since this chip has no flash to spare. */
    .global osccal_setting
osccal_setting:
    .word 0
#endif
    .org WAKE_VECTOR * VECTOR_BYTES
on_interrupt:
    reti

    .section .init2, "ax"
reset:
    ldi r28, lo8(stack_top - 1)
    ldi r29, hi8(stack_top - 1)
    out _SFR_IO_ADDR(SPH), r29
    out _SFR_IO_ADDR(SPL), r28
on_reset:
    clr r1 /* the compiler's zero */
#ifdef EIND
    /* The Mega's bootloader jumps here from the top of the flash, with interrupts on. */
    out _SFR_IO_ADDR(EIND), r1
    cli
#endif
    ldi r24, STACK_PAINT
    ldi r25, hi8(stack_bottom)
1:  st -Y, r24
    cpi r28, lo8(stack_bottom)
    cpc r29, r25
    brne 1b

    .section .init9, "ax"
    CALL board_start
    CALL firmware_main
1:  sleep
    rjmp 1b

    .section .progmem.data, "a"
    .global baud_setting
baud_setting:
    .long BAUD_SETTING
