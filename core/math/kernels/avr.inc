/* What the AVR kernels share, with or without a multiplier.
 *
 * avr-gcc passes arguments downward from r25, in pairs of registers, and takes results there too.
 * r18 to r27, r30 and r31 are free, r0 is scratch, and r1 is 0 between functions. */

/* A function's first 32-bit argument and its result, lowest byte first; its second argument; and
 * the high word of their product. */
#define A0 r22
#define A1 r23
#define A2 r24
#define A3 r25
#define B0 r18
#define B1 r19
#define B2 r20
#define B3 r21
#define H0 r26
#define H1 r27
#define H2 r30
#define H3 r31

#define A A0, A1, A2, A3
#define B B0, B1, B2, B3
#define H H0, H1, H2, H3

#include "../../api/rom.h"

/* Reads a byte of the scene. */
#if RQ_IN_FLASH
#define LOAD_STORED lpm
#else
#define LOAD_STORED ld
#endif

#define XL r26
#define XH r27
#define YL r28
#define YH r29
#define ZL r30
#define ZH r31

.macro routine name
    .section .text.\name, "ax"
    .type \name, @function
\name:
.endm

.macro kernel name
    .global \name
    routine \name
.endm

.macro save registers:vararg
    .irp register, \registers
    push \register
    .endr
.endm

/* Takes the same list as `save`. */
.macro restore first, rest:vararg
    .ifnb \rest
    restore \rest
    .endif
    pop \first
.endm

/* Arithmetic on four registers. */

.macro copy to0, to1, to2, to3, from0, from1, from2, from3
    movw \to0, \from0
    movw \to2, \from2
.endm

.macro chain first, then, to0, to1, to2, to3, from0, from1, from2, from3
    \first \to0, \from0
    \then \to1, \from1
    \then \to2, \from2
    \then \to3, \from3
.endm

.macro double byte0, byte1, byte2, byte3
    chain add, adc, \byte0, \byte1, \byte2, \byte3, \byte0, \byte1, \byte2, \byte3
.endm

.macro halve byte0, byte1, byte2, byte3, shift=asr
    \shift \byte3
    ror \byte2
    ror \byte1
    ror \byte0
.endm

/* Fills registers with ld or lpm, and moves the pointer on. */
.macro fetch instruction, pointer, bytes:vararg
    .irp byte, \bytes
    \instruction \byte, \pointer+
    .endr
.endm

.macro store pointer, bytes:vararg
    .irp byte, \bytes
    st \pointer+, \byte
    .endr
.endm

/* Adds four registers to the word at the pointer, and moves the pointer on. */
.macro add_to_memory pointer, bytes:vararg
    clc
    .irp byte, \bytes
    ld r0, \pointer
    adc r0, \byte
    st \pointer+, r0
    .endr
.endm

/* Doubles or halves A as often as `count` says, and spoils that. */
.macro shift_bits step, count
    rjmp .Lcount\@
.Lstep\@:
    \step A
.Lcount\@:
    subi \count, 1
    brcc .Lstep\@
.endm

/* Makes the unsigned high word H of A * B the signed one. Read as unsigned, a negative factor is
 * 2^32 too large, which has added the other factor to H. */
.macro correct_signs
    sbrs A3, 7
    rjmp .Lsecond\@
    chain sub, sbc, H, B
.Lsecond\@:
    sbrs B3, 7
    rjmp .Ldone\@
    chain sub, sbc, H, A
.Ldone\@:
.endm

/* Leaves bits 14 to 29 of A where a 16-bit result goes. */
.macro drop_14_bits
    .rept 2
    lsl A1
    rol A2
    rol A3
    .endr
.endm

/* The rest of rq_share_of, after the product in A. Subtracting -0x2000 rounds it. */
.macro finish_blend
    subi A1, hi8(-0x2000)
    sbci A2, hlo8(-0x2000)
    sbci A3, hhi8(-0x2000)
    cpi A3, 0x40
    brsh .Ltoo_large\@
    drop_14_bits
    ret
.Ltoo_large\@:
    ser A2
    ser A3
    ret
.endm

kernel rq_leading_zeros
    ldi r18, -1
1:  tst A3
    brne 2f
    mov A3, A2
    mov A2, A1
    mov A1, A0
    ser A0 /* so that even 0 comes to an end */
    subi r18, -8
    rjmp 1b
2:  inc r18
    lsl A3
    brcc 2b
    mov r24, r18
    ret

kernel rq_magnitude
    movw ZL, r24
    clr A0
    clr A1
    movw A2, A0
    ldi r18, 3
1:  ldd r19, Z+3
    lsl r19
    sbc r19, r19 /* the part's sign, in every bit */
    .irp byte, A
    ld r0, Z+
    eor r0, r19
    or \byte, r0
    .endr
    dec r18
    brne 1b
    ret

/* Either way, a part within the limit leaves the carry set. */
kernel rq_within
    movw ZL, r24
    copy B, r20, r21, r22, r23
    ldi r26, 3
1:  fetch ld, Z, A
    sec
    sbrs A3, 7
    rjmp 2f
    chain add, adc, A, B
    rjmp 3f
2:  chain cpc, cpc, A, B
3:  ldi r24, 0
    brcc 4f
    dec r26
    brne 1b
    ldi r24, 1
4:  ret

kernel rq_subtract_stored
    movw r18, YL
    movw YL, r24
    movw ZL, r22
    movw XL, r20
    ldi r20, 3
1:  .irp subtract, sub, sbc, sbc, sbc
    LOAD_STORED r21, Z+
    ld r0, X+
    \subtract r21, r0
    st Y+, r21
    .endr
    dec r20
    brne 1b
    movw YL, r18
    ret

kernel rq_negate
    movw ZL, r24
    ldi r18, 3
1:  ldi r19, 4
    clc
2:  ld r0, Z
    ldi r20, 0
    sbc r20, r0
    st Z+, r20
    dec r19
    brne 2b
    dec r18
    brne 1b
    ret

/* Step for step as in core/math/fixed.c, whose shifts avr-gcc turns into long loops. */
#define GUESS_LOW r16
#define GUESS_HIGH r17

kernel rq_inverse_root
    save GUESS_LOW, GUESS_HIGH
    mov ZL, A3
    andi ZL, 0xFE
    clr ZH
    subi ZL, lo8(-(rq_inverse_roots - 64))
    sbci ZH, hi8(-(rq_inverse_roots - 64))
    halve A, lsr
    save A

    mov r22, A1 /* between */
    mov r23, A2
    fetch lpm, Z, GUESS_LOW, GUESS_HIGH, r18, r19
    movw r24, GUESS_LOW
    sub r24, r18
    sbc r25, r19
    rcall rq_unsigned_product
    sub GUESS_LOW, A2
    sbc GUESS_HIGH, A3

    movw r22, GUESS_LOW
    movw r24, GUESS_LOW
    rcall rq_unsigned_product
    halve A, lsr
    restore B
    rcall rq_high

    /* Only bits 1 to 16 of the miss are used, and there it is the negated product. */
    com A2
    com A1
    neg A0
    sbci A1, -1
    sbci A2, -1
    halve A
    movw r24, GUESS_LOW
    lsr r25
    ror r24
    rcall rq_product
    ldi r20, 13
    rcall rq_down

    clr r18
    .rept 2
    lsr GUESS_HIGH
    ror GUESS_LOW
    ror r18
    .endr
    add A1, r18
    adc A2, GUESS_LOW
    adc A3, GUESS_HIGH
    restore GUESS_LOW, GUESS_HIGH
    ret
