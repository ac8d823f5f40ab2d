/* Start-up for any Cortex-M, in the instructions that the M0 has. The proof starts at on_reset and
 * on_fault, where the stack is empty. */
#include "boards/cpu/start.h"

#define STACKED_PC 24 /* its place in an exception's frame */
#define SCB_AIRCR 0xE000ED0C
#define AIRCR_SYSRESETREQ 0x05FA0004 /* with the register's key */
#define DRAIN_LOOPS 0x100000         /* lets the UART finish before a restart */

    .syntax unified
    .thumb

/* Interrupts stay masked, which turns every fault into a hard fault. The next three vectors are
 * there for a micro:bit v2's loader, which knows an M0's image by their being 0. */
    .section .vectors, "a"
    .word stack_top, on_reset, fault, fault
#if __ARM_ARCH_ISA_THUMB == 1
    .word 0, 0, 0
#else
    .word fault, fault, fault
#endif
    .global baud_setting
baud_setting:
    .word BAUD_SETTING

    .text
    .global on_reset
    .thumb_func
on_reset:
    cpsid i
    ldr r0, =stack_bottom
    ldr r1, =stack_top
    ldr r2, =STACK_PAINT * 0x01010101
1:  stmia r0!, {r2}
    cmp r0, r1
    blo 1b

    /* The variables follow the stack: first those with a value, then the zeroed. */
    ldr r1, =__data_end
    ldr r3, =__data_load_start
    b 3f
2:  ldmia r3!, {r2}
    stmia r0!, {r2}
3:  cmp r0, r1
    blo 2b

    ldr r1, =__bss_end
    movs r2, #0
    b 5f
4:  stmia r0!, {r2}
5:  cmp r0, r1
    blo 4b

    bl board_start
    bl firmware_main
6:  wfi
    b 6b

    .thumb_func
fault:
    mrs r0, ipsr
    movs r1, #0
    ldr r2, =stack_bottom
    cmp sp, r2
    blo 1f /* an overflow: the frame was not written */
    ldr r1, [sp, #STACKED_PC]
1:  ldr r2, =stack_top
    mov sp, r2
on_fault:
    bl firmware_fault
    ldr r0, =DRAIN_LOOPS
2:  subs r0, #1
    bne 2b
    ldr r0, =SCB_AIRCR
    ldr r1, =AIRCR_SYSRESETREQ
    str r1, [r0]
3:  b 3b
