/* What the RP2040's ROM needs of a firmware, and the way back to its loader. */

#define SSI 0x18000000
#define CTRLR0 0x00
#define CTRLR1 0x04
#define SSIENR 0x08
#define BAUDR 0x14
#define SR 0x28
#define DR0 0x60
#define SPI_CTRLR0 0xF4
#define SR_BUSY 1
#define SR_TFE 4
#define SR_RFNE 8

#define GPIO_QSPI_SS_CTRL 0x4001800C
#define OUTOVER_LOW 0x200
#define PAD_QSPI_SCLK 0x40020004
#define PAD_8_MA_FAST 0x21
#define WATCHDOG_SCRATCH2 0x40058014
#define VTOR 0xE000ED08
#define VECTORS 0x10000100

/* The flash's commands, as Winbond names them. */
#define READ_DATA 0x03
#define READ_STATUS_2 0x35
#define READ_UNIQUE_ID 0x4B
#define FAST_READ_QUAD_IO 0xEB
#define STATUS_2_QE 0x02
#define CONTINUOUS_READ 0xA0 /* after an address: the next read comes without a command */

/* CTRLR0: read words, on one wire or on four. */
#define SERIAL_WORDS (31 << 16 | 3 << 8)
#define QUAD_WORDS (SERIAL_WORDS | 2 << 21)

/* SPI_CTRLR0: a read's command, its idle clocks, the lengths of command and address in fours of
 * bits, and which of these two go on all wires. */
#define READ(command, idle, command_bits, address_bits, wide) \
    ((command) << 24 | (idle) << 11 | (command_bits) / 4 << 8 | (address_bits) / 4 << 2 | (wide))

    .syntax unified
    .thumb

/* The ROM copies these 256 bytes to RAM, and runs them if their checksum holds. It leaves the SSI
 * exchanging bytes with the flash, which nothing can do once code runs from there. */
    .section .boot, "ax"
boot2:
    ldr r1, =PAD_QSPI_SCLK
    movs r0, #PAD_8_MA_FAST
    str r0, [r1]
    ldr r3, =SSI
    ldr r6, =GPIO_QSPI_SS_CTRL

    movs r0, #READ_UNIQUE_ID
    movs r1, #13 /* the command, four idle bytes, and the id */
    bl exchange
    ldr r0, =WATCHDOG_SCRATCH2
    stmia r0!, {r4, r5}

    movs r0, #READ_STATUS_2
    movs r1, #2
    bl exchange

    movs r6, #0
    movs r7, #1
    str r6, [r3, #SSIENR]
    str r6, [r3, #CTRLR1]
    movs r0, #4 /* 31 MHz, which any flash can take */
    str r0, [r3, #BAUDR]
    movs r4, #SPI_CTRLR0

    /* A flash that does not have its four wires enabled is read on one, and never altered. */
    ldr r0, =SERIAL_WORDS
    ldr r1, =READ(READ_DATA, 0, 8, 24, 0)
    uxtb r5, r5
    cmp r5, #STATUS_2_QE
    bne 2f

    ldr r0, =QUAD_WORDS
    ldr r1, =READ(0, 4, 8, 32, 1)
    str r0, [r3, #CTRLR0]
    str r1, [r3, r4]
    str r7, [r3, #SSIENR]
    movs r1, #FAST_READ_QUAD_IO
    str r1, [r3, #DR0]
    movs r1, #CONTINUOUS_READ
    str r1, [r3, #DR0]
    bl await_idle
    str r6, [r3, #SSIENR]
    ldr r1, =READ(CONTINUOUS_READ, 4, 0, 32, 2)

2:  str r0, [r3, #CTRLR0]
    str r1, [r3, r4]
    str r7, [r3, #SSIENR]

    ldr r0, =VECTORS
    ldr r1, =VTOR
    str r0, [r1]
    ldmia r0, {r0, r1}
    msr msp, r0
    bx r1

/* Sends r0 to the flash, r1 times. The last eight bytes of the answer come back in r4 and r5. */
exchange:
    ldr r2, =OUTOVER_LOW
    str r2, [r6]
    ldr r2, [r6] /* lets the write arrive */
1:  str r0, [r3, #DR0]
    movs r7, #SR_RFNE
2:  ldr r2, [r3, #SR]
    tst r2, r7
    beq 2b
    lsls r4, #8
    lsrs r2, r5, #24
    orrs r4, r2
    lsls r5, #8
    ldr r2, [r3, #DR0]
    orrs r5, r2
    subs r1, #1
    bne 1b
    str r1, [r6]
    ldr r1, [r6]

/* Keeps r0. The above runs on into this. */
await_idle:
    movs r2, #SR_TFE | SR_BUSY
    ldr r1, [r3, #SR]
    ands r1, r2
    cmp r1, #SR_TFE
    bne await_idle
    bx lr

    .ltorg
    .org 252
/* CRC-32/MPEG-2 of the above. After a change, tests/boards/test_pico.py gives the new value. */
    .word 0x9AE3192D

#define ROM_FUNCTION_TABLE 0x14
#define ROM_TABLE_LOOKUP 0x18
#define SRAM_END 0x20042000

    .text
    .global leave_for_loader
    .thumb_func
leave_for_loader:
    ldr r0, =SRAM_END
    mov sp, r0
    movs r2, #0
    ldrh r0, [r2, #ROM_FUNCTION_TABLE]
    ldrh r2, [r2, #ROM_TABLE_LOOKUP]
    ldr r1, ='U' | 'B' << 8
    blx r2
    mov r2, r0
    movs r0, #0 /* no LED */
    movs r1, #0 /* with the drive */
    bx r2       /* reset_to_usb_boot() */
