/* Start-up for RV32 in machine mode. The proof starts at on_reset and on_fault, where the stack is
 * empty. */
#include "boards/cpu/start.h"

#define MSTATUS_MIE 0x8
#define MIE_MEIE 0x800
#define DRAIN_LOOPS 0x400000 /* lets the UART finish before a restart */

/* Since binutils 2.38, the instructions for control registers are an extension. */
    .if .gasversion. >= 23800
    .option arch, +zicsr
    .endif

    .section .vectors, "ax"
    .global reset
reset:
    la sp, stack_top
on_reset:
    /* External interrupts may end a sleep, but are never taken. */
    csrci mstatus, MSTATUS_MIE
    li t0, MIE_MEIE
    csrw mie, t0
    la t0, fault
    csrw mtvec, t0

    la a0, stack_bottom
    li a2, STACK_PAINT * 0x01010101
1:  sw a2, (a0)
    addi a0, a0, 4
    bltu a0, sp, 1b

    /* The variables follow the stack: first those with a value, then the zeroed. */
    la a1, __data_end
    la a3, __data_load_start
    j 3f
2:  lw a2, (a3)
    sw a2, (a0)
    addi a3, a3, 4
    addi a0, a0, 4
3:  bltu a0, a1, 2b

    la a1, __bss_end
    j 5f
4:  sw zero, (a0)
    addi a0, a0, 4
5:  bltu a0, a1, 4b

    call board_start
    call firmware_main
6:  wfi
    j 6b

    .balign 4
fault:
    la sp, stack_top
on_fault:
    csrr a0, mcause
    csrr a1, mepc
    call firmware_fault
    li t0, DRAIN_LOOPS
1:  addi t0, t0, -1
    bnez t0, 1b
    j on_reset /* the architecture has no reset request, so board_start() runs on a used chip */

    .section .rodata
    .balign 4
    .global baud_setting
baud_setting:
    .word BAUD_SETTING
