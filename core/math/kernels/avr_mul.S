/* The kernels of core/math/portable.h for an AVR with a multiplier, written for speed. `mul`
 * leaves the product of two bytes in r1:r0, so each kernel ends by clearing r1. */
#include "cpu.h"

#if defined __AVR_HAVE_MUL__ && !defined __clang__
#include "avr.inc"
#include "layout.inc"

/* A long product is summed in columns of bytes, from the lowest. Until column 4, two bytes of H
 * have other uses. */
#define GUARD H2 /* column 3, the last below the high word */
#define ZERO H3

/* The most that the terms which `high` leaves out can add to the guard. */
#define NEGLECTED 4

.macro add_product a, b, low, middle, top, zero=ZERO
    mul \a, \b
    add \low, r0
    adc \middle, r1
    adc \top, \zero
.endm

/* H = the high word of A * B, which both stay as they are. The lowest terms matter only if they
 * carry through the guard, so they are worked out only when it is nearly full: 1 time in 64. */
.macro high
    clr H0
    clr H1
    clr ZERO
    mul A0, B2
    mov GUARD, r1
    mul A1, B1
    add GUARD, r1
    adc H0, ZERO
    mul A2, B0
    add GUARD, r1
    adc H0, ZERO
    add_product A0, B3, GUARD, H0, H1
    add_product A1, B2, GUARD, H0, H1
    add_product A2, B1, GUARD, H0, H1
    add_product A3, B0, GUARD, H0, H1
    cpi GUARD, 256 - NEGLECTED
    brlo .Lsettled\@
    rcall add_lowest_terms
.Lsettled\@:
    clr H2
    add_product A1, B3, H0, H1, H2
    add_product A2, B2, H0, H1, H2
    add_product A3, B1, H0, H1, H2
    add_product A2, B3, H1, H2, H3
    mul A3, B2
    add H1, r0
    adc H2, r1
    clr r1
    adc H3, r1
    mul A3, B3
    add H2, r0
    adc H3, r1
    correct_signs
.endm

/* Carries from column 2, in A3, through the guard. */
.macro add_to_column_2 byte, add=add
    \add A3, \byte
    adc GUARD, ZERO
    adc H0, ZERO
    adc H1, ZERO
.endm

/* Columns 1 and 2 borrow B3 and A3, which play no part here. */
routine add_lowest_terms
    save A3, B3
    mul A0, B1
    mov B3, r0
    mov A3, r1
    mul A0, B0
    add B3, r1
    adc A3, ZERO
    mul A1, B0
    add B3, r0
    add_to_column_2 r1, adc
    mul A0, B2
    add_to_column_2 r0
    mul A1, B1
    add_to_column_2 r0
    mul A2, B0
    add_to_column_2 r0
    restore A3, B3
    ret

kernel rq_high
    high
    copy A, H
    clr r1
    ret

kernel rq_multiply
    high
    copy A, H
    double A
    double A
    clr r1
    ret

/* Dot products. H takes up X and Z, so the first vector's address waits in r16 and the second's in
 * Y. */

#define SUM r12, r13, r14, r15

.macro begin_dot
    save SUM, r16, r17, YL, YH
    movw r16, r24
    movw YL, r22
.endm

.macro fetch_first instruction
    movw ZL, r16
    fetch \instruction, Z, A
    movw r16, ZL
.endm

.macro end_dot
    restore SUM, r16, r17, YL, YH
    clr r1
.endm

kernel rq_dot
    begin_dot
    .irp offset, 0, 4, 8
    movw ZL, r16
    ldd A0, Z+\offset
    ldd A1, Z+\offset+1
    ldd A2, Z+\offset+2
    ldd A3, Z+\offset+3
    fetch ld, Y, B
    high
    .if \offset == 0
    copy SUM, H
    .else
    chain add, adc, SUM, H
    .endif
    .endr
    copy A, SUM
    end_dot
    double A
    double A
    ret

/* A square has each of its six cross products twice, and no sign. Its columns from the first on are
 * B1:B3 and H, with a zero in B0. */
kernel rq_square
    save SUM, r16, r17, YL, YH
    movw YL, r24
    clr r12
    clr r13
    movw r14, r12
    ldi r16, 3
    clr B0
1:  fetch ld, Y, A
    sbrs A3, 7
    rjmp 2f
    com A3
    com A2
    com A1
    neg A0
    sbci A1, -1
    sbci A2, -1
    sbci A3, -1
2:  mul A0, A1
    mov B1, r0
    mov B2, r1
    mul A0, A3
    mov B3, r0
    mov H0, r1
    mul A2, A3
    mov H1, r0
    mov H2, r1
    clr H3
    mul A0, A2
    add B2, r0
    adc B3, r1
    adc H0, B0 /* which was at most 254 */
    mul A1, A2
    chain add, adc, B3, H0, H1, H2, r0, r1, B0, B0
    add_product A1, A3, H0, H1, H2, B0
    lsl B1
    rol B2
    rol B3
    chain adc, adc, H, H
    /* The four squares do not overlap, so they take their bytes' places and are added as one. */
    mul A0, A0
    mov B0, r1
    mul A1, A1
    movw A0, r0
    mul A3, A3
    mov A3, r1
    mov r17, r0
    mul A2, A2
    add B1, B0
    clr B0
    adc B2, A0
    adc B3, A1
    chain adc, adc, H, r0, r1, r17, A3
    chain add, adc, SUM, H
    dec r16
    breq 3f
    rjmp 1b
3:  copy A, SUM
    end_dot
    ret

/* Most stored vectors are normals of floors and walls, with two parts of 0. */
kernel rq_dot_stored
    begin_dot
    clr r12
    clr r13
    movw r14, r12
    .rept 3
    fetch_first LOAD_STORED
    sbiw A2, 0
    brne 1f
    cp A0, A2
    cpc A1, A2
    brne 1f
    adiw YL, 4
    rjmp 2f
1:  fetch ld, Y, B
    high
    chain add, adc, SUM, H
2:
    .endr
    copy A, SUM
    end_dot
    double A
    double A
    ret

kernel rq_scale
    save YL, YH
    movw YL, r24
    copy B, r20, r21, r22, r23
    .rept 3
    ld A0, Y
    ldd A1, Y+1
    ldd A2, Y+2
    ldd A3, Y+3
    high
    double H
    double H
    store Y, H
    .endr
    restore YL, YH
    clr r1
    ret

kernel rq_advance
    save r16, r17, YL, YH
    movw YL, r24
    movw r16, r22
    .rept 3
    fetch_first ld
    high
    double H
    double H
    add_to_memory Y, H
    .endr
    restore r16, r17, YL, YH
    clr r1
    ret

/* Short products, of B1:B0 and B3:B2, since `mulsu` does not reach r24 and r25. */

/* A middle column, added to A or subtracted. `mulsu` leaves the product's sign in the carry. */
.macro signed_cross high, low, zero, first=add, then=adc, opposite=sbc
    mulsu \high, \low
    \opposite A3, \zero
    \first A1, r0
    \then A2, r1
    \then A3, \zero
.endm

.macro outer_columns multiply_highs
    \multiply_highs B1, B3
    movw A2, r0
    mul B0, B2
    movw A0, r0
.endm

.macro signed_product zero
    outer_columns muls
    signed_cross B1, B2, \zero
    signed_cross B3, B0, \zero
.endm

.macro accumulate_product zero, first=add, then=adc, opposite=sbc
    mul B0, B2
    chain \first, \then, A, r0, r1, \zero, \zero
    muls B1, B3
    \first A2, r0
    \then A3, r1
    signed_cross B1, B2, \zero, \first, \then, \opposite
    signed_cross B3, B0, \zero, \first, \then, \opposite
.endm

.macro unsigned_product zero
    outer_columns mul
    add_product B1, B2, A1, A2, A3, \zero
    add_product B3, B0, A1, A2, A3, \zero
.endm

.macro of_arguments product
    copy B, A
    clr r26
    \product r26
    clr r1
.endm

kernel rq_product
    of_arguments signed_product
    ret

kernel rq_coarse_multiply
    of_arguments signed_product
    drop_14_bits
    ret

kernel rq_unsigned_product
    of_arguments unsigned_product
    ret

kernel rq_share_of
    of_arguments unsigned_product
    finish_blend

.macro fetch_half low, high, pointer, offset
    ldd \low, \pointer+\offset
    ldd \high, \pointer+\offset+1
.endm

kernel rq_coarse_dot
    push r17
    clr r17
    movw XL, r24
    movw ZL, r22
    .irp axis, X_HIGH, Y_HIGH, Z_HIGH
    adiw XL, 2
    fetch ld, X, B0, B1
    fetch_half B2, B3, Z, \axis
    .if \axis == X_HIGH
    signed_product r17
    .else
    accumulate_product r17
    .endif
    .endr
    drop_14_bits
    pop r17
    clr r1
    ret

/* rq_may_hit has the ray at Y and the reach in X, and Z moves about the ball. */

/* B1:B0 = the centre's offset along the axis whose high half is at Z. */
.macro center_offset axis
    fetch LOAD_STORED, Z, B0, B1
    fetch_half B2, B3, Y, \axis
    sub B0, B2
    sbc B1, B3
.endm

/* Takes the offset along u, and leaves that along v. */
.macro miss_unless_near u, v
    fetch_half B2, B3, Y, RAY_DIRECTION+\v
    signed_product r17
    .if \v > \u
    adiw ZL, \v - (\u + 2)
    .else
    sbiw ZL, (\u + 2) - \v
    .endif
    center_offset \v
    fetch_half B2, B3, Y, RAY_DIRECTION+\u
    accumulate_product r17, sub, sbc, adc
    add A2, XL
    adc A3, XH
    movw A0, XL
    lsl A0
    rol A1
    cp A0, A2
    cpc A1, A3
    brsh .Lnear\@
    rjmp 1f
.Lnear\@:
.endm

kernel rq_may_hit
    save r17, YL, YH
    clr r17
    movw YL, r24
    movw ZL, r22
    adiw ZL, BALL_RADIUS + 2
    fetch LOAD_STORED, Z, XL, XH
    .rept 2
    asr XH
    ror XL
    .endr
    adiw XL, 3
    sbiw ZL, BALL_RADIUS + 4 - X_HIGH
    center_offset X_HIGH
    miss_unless_near X_HIGH, Y_HIGH
    miss_unless_near Y_HIGH, Z_HIGH
    miss_unless_near Z_HIGH, X_HIGH
    inc r17
1:  mov r24, r17
    restore r17, YL, YH
    clr r1
    ret

/* Shifts, by whole bytes and then by bits. */

.macro byte_up
    mov A3, A2
    mov A2, A1
    mov A1, A0
    clr A0
.endm

.macro byte_down
    mov A0, A1
    mov A1, A2
    mov A2, A3
    lsl A3
    sbc A3, A3
.endm

/* Shifts A by r20, and spoils that. */
.macro shift byte_step, bit_step
    cpi r20, 8
    brlo .Lbits\@
.Lbyte\@:
    \byte_step
    subi r20, 8
    cpi r20, 8
    brsh .Lbyte\@
.Lbits\@:
    shift_bits \bit_step, r20
.endm

.macro shift_parts byte_step, bit_step
    movw XL, r24
    movw ZL, r24
    mov r21, r22
    .rept 3
    fetch ld, X, A
    mov r20, r21
    shift \byte_step, \bit_step
    store Z, A
    .endr
.endm

kernel rq_up
    shift byte_up, double
    ret

kernel rq_down
    shift byte_down, halve
    ret

/* A product by a power of two shifts by up to seven bits at once. */
kernel rq_shift_up
    movw ZL, r24
    mov r21, r22
    ldi r19, 1
    sbrc r21, 1
    ldi r19, 4
    sbrc r21, 0
    lsl r19
    sbrc r21, 2
    swap r19
    andi r21, 24
    .rept 3
    ld r18, Z
    mul r18, r19
    movw A0, r0
    ldd r18, Z+2
    mul r18, r19
    movw A2, r0
    ldd r18, Z+1
    mul r18, r19
    or A1, r0
    or A2, r1
    ldd r18, Z+3
    mul r18, r19
    or A3, r0
    mov r20, r21
    tst r20
    breq 2f
1:  byte_up
    subi r20, 8
    brne 1b
2:  store Z, A
    .endr
    clr r1
    ret

kernel rq_shift_down
    shift_parts byte_down, halve
    ret

    .global rq_tuned_kernels
    .set rq_tuned_kernels, 1

#endif
