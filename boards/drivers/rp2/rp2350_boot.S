/* What the RP2350's ROM needs of a firmware, and the way back to its loader. The ROM sets up the
 * flash by itself. */

    .syntax unified
    .thumb

/* The ROM looks for this block in the first 4 KiB, and then starts from the vectors. */
    .section .image_definition, "a"
    .balign 4
    .word 0xFFFFDED3 /* a block begins */
    .word 0x10210142 /* a program for the RP2350's Arm cores, in their secure state */
    .word 0x000001FF /* no more than that one word */
    .word 0          /* the next block is this one */
    .word 0xAB123579 /* the block ends */

#define ROM_TABLE_LOOKUP 0x16
#define ARM_SECURE_FUNCTION 4
#define BOOTSEL_WITHOUT_RETURN 0x102
#define SRAM_END 0x20082000

    .text
    .global leave_for_loader
    .thumb_func
leave_for_loader:
    ldr r0, =SRAM_END
    mov sp, r0
    movs r2, #0
    ldrh r2, [r2, #ROM_TABLE_LOOKUP]
    ldr r0, ='R' | 'B' << 8
    movs r1, #ARM_SECURE_FUNCTION
    blx r2
    mov r4, r0
    ldr r0, =BOOTSEL_WITHOUT_RETURN
    movs r1, #10 /* milliseconds from now */
    movs r2, #0  /* with the drive, and no LED */
    movs r3, #0
    blx r4 /* reboot() */
1:  b 1b
