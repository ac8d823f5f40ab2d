/* Start-up for core 1. It has no variables, and its stack is RAM_BUDGET bytes in the small bank of
 * RAM that follows the main one. The proof starts at the two labels that begin with `on_`. */

#define STACKED_PC 24 /* its place in an exception's frame */

    .syntax unified
    .thumb

    .section .text.second_core, "ax"
    .balign 256 /* as VTOR demands */
    .global second_core_vectors
second_core_vectors:
    .word second_stack_top, on_second_core, fault, fault

    .thumb_func
on_second_core:
    cpsid i
    bl firmware_second_core

    .thumb_func
fault:
    mrs r0, ipsr
    ldr r1, [sp, #STACKED_PC]
    ldr r2, =second_stack_top
    mov sp, r2
on_second_core_fault:
    bl firmware_fault
1:  wfi
    b 1b
