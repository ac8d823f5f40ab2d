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
