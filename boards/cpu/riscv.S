/* Start-up for RV32 in machine mode. The proof starts at on_reset and on_fault, where the stack is
 * empty. The board's TRAPS says what its CPU does about faults and interrupts:
 *
 *     standard   what the privileged architecture says
 *     qingke     WCH's: it has no `mie`, and takes its handlers from a table
 *     none       nothing, as in a soft core without control registers */
#include "boards/cpu/start.h"

#define MSTATUS_MIE 0x8
#define MIE_MEIE 0x800
#define MTVEC_TABLE_OF_JUMPS 0x1
#define PFIC_CFGR 0xE000E048
#define CFGR_RSTSYS 0xBEEF0080 /* with the register's key */
#define DRAIN_LOOPS 0x400000   /* lets the UART finish before a restart */

/* Since binutils 2.38, the instructions for control registers are an extension. */
    .if .gasversion. >= 23800
    .option arch, +zicsr
    .endif

    .section .vectors, "ax"
    .global reset
reset:
#ifdef TRAPS_qingke
/* The table must lie at a multiple of 1 KiB, as the start of the flash does. Entry 2 is the
 * non-maskable interrupt's, and 3 that of every exception. */
    j 1f
    .org 2 * 4
    j fault
    .org 3 * 4
    j fault
1:
#endif
    la sp, stack_top
on_reset:
#if defined TRAPS_standard
    /* External interrupts may end a sleep, but are never taken. */
    csrci mstatus, MSTATUS_MIE
    li t0, MIE_MEIE
    csrw mie, t0
    la t0, fault
    csrw mtvec, t0
#elif defined TRAPS_qingke
    la t0, reset + MTVEC_TABLE_OF_JUMPS
    csrw mtvec, t0
#elif !defined TRAPS_none
#error "TRAPS must be standard, qingke or none"
#endif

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

#ifndef TRAPS_none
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
#ifdef TRAPS_qingke
    li t0, PFIC_CFGR
    li t1, CFGR_RSTSYS
    sw t1, (t0)
2:  j 2b
#else
    j on_reset /* the architecture has no reset request, so board_start() runs on a used chip */
#endif
#endif

    .section .rodata
    .balign 4
    .global baud_setting
baud_setting:
    .word BAUD_SETTING
