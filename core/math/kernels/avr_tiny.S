/* The kernels of core/math/portable.h for an AVR without a multiplier, written to be small: all
 * products come from one loop. Every product keeps B, X, Z and the T flag as they were. */
#include "cpu.h"

#if defined __AVR_HAVE_MOVW__ && defined __AVR_HAVE_LPMX__ && !defined __AVR_HAVE_MUL__ && \
    !defined __clang__
#include "avr.inc"

/* Repeats the code that follows, up to its return. The jump is for the stack's proof, to which a
 * call of the very next instruction is the compiler's way of making room. */
.macro repeat_rest times
    .rept \times - 1
    rcall .Lrest\@
    .endr
    rjmp .Lrest\@
.Lrest\@:
.endm

/* H = the unsigned product of B and the lowest r1 bytes of A, less as many low bytes. Each byte
 * that is used goes round to the top of A. */
routine shift_and_add
    clr H0
    clr H1
    movw H2, H0
1:  mov r0, A0
    mov A0, A1
    mov A1, A2
    mov A2, A3
    mov A3, r0
    tst r0 /* the normals of floors and walls are nearly all zeros */
    brne 4f
    mov H0, H1
    mov H1, H2
    mov H2, H3
    clr H3
    rjmp 5f
4:  sec /* a 1 that follows the byte's bits, and leaves r0 last */
    ror r0
2:  .rept 2 /* bits a turn: as many as the flash has room for */
    brcc 3f
    chain add, adc, H, B
3:  ror H3
    ror H2
    ror H1
    ror H0
    lsr r0
    .endr
    brne 2b
5:  dec r1
    brne 1b
    ret

/* Turns two 16-bit arguments into the top halves of A and B, as shift_and_add will leave them. */
.macro widen_factors
    movw B2, r24
    clr A2
    clr A3
    movw B0, A2
.endm

kernel rq_unsigned_product
    widen_factors
    inc r1
    inc r1
    rcall shift_and_add
    copy A, H
    ret

kernel rq_product
    widen_factors
    rjmp 1f

    .global rq_high
rq_high:
    inc r1
    inc r1
1:  inc r1
    inc r1
    save H
    rcall shift_and_add
    correct_signs
    copy A, H
    restore H
    ret

/* Four times a product also has its bits 14 to 29 where a 16-bit result goes. */
kernel rq_coarse_multiply
    rcall rq_product
    rjmp quadruple

kernel rq_multiply
    rcall rq_high
quadruple:
    repeat_rest 2
    double A
    ret

kernel rq_share_of
    rcall rq_unsigned_product
    finish_blend

/* Vectors. Z walks along the first, and X along the second. */

routine fetch_part
    fetch ld, Z, A
    ret

routine replace_part
    .irp byte, A3, A2, A1, A0
    st -Z, \byte
    .endr
    adiw ZL, 4
    ret

/* The bits of the dot products' variant, which is kept in YL. */
#define STORED 0
#define COARSE 1

routine dot_term
    fetch ld, X, B
    sbrs YL, STORED
    rjmp 1f
    fetch LOAD_STORED, Z, A
    rjmp rq_high
1:  rcall fetch_part
    sbrs YL, COARSE
    rjmp rq_high
    movw r22, B2
    rjmp rq_product

routine add_dot_term
    save A3, A2, A1, A0
    rcall dot_term
    clc
    .irp byte, A
    pop r0
    adc \byte, r0
    .endr
    ret

kernel rq_square
    movw r22, r24
    ldi r20, 0
sum_terms: /* of the variant in r20 */
    push YL
    mov YL, r20
    movw ZL, r24
    movw XL, r22
    rcall dot_term
    rcall add_dot_term
    rcall add_dot_term
    pop YL
    ret

.macro dot variant
    ldi r20, \variant
    rcall sum_terms
    rjmp quadruple
.endm

kernel rq_dot
    dot 0

kernel rq_dot_stored
    dot (1 << STORED)

kernel rq_coarse_dot
    dot (1 << COARSE)

kernel rq_scale
    movw ZL, r24
    copy B, r20, r21, r22, r23
    repeat_rest 3
    rcall fetch_part
    rcall rq_multiply
    rjmp replace_part

kernel rq_advance
    movw XL, r24
    movw ZL, r22
    repeat_rest 3
    rcall fetch_part
    rcall rq_multiply
    add_to_memory X, A
    ret

/* Shifts go bit by bit, which is still quick beside a product. */

kernel rq_up
    shift_bits double, r20
    ret

kernel rq_down
    shift_bits halve, r20
    ret

.macro shift_parts shift
    movw ZL, r24
    mov r21, r22
    repeat_rest 3
    rcall fetch_part
    mov r20, r21
    rcall \shift
    rjmp replace_part
.endm

kernel rq_shift_up
    shift_parts rq_up

kernel rq_shift_down
    shift_parts rq_down

/* Bit by bit, with no table. */
kernel rq_crc_add
    eor A0, r20
    ldi r18, 8
1:  halve A, lsr
    brcc 2f
    ldi r19, 0x20 /* the polynomial, 0xEDB88320 */
    eor A0, r19
    ldi r19, 0x83
    eor A1, r19
    ldi r19, 0xB8
    eor A2, r19
    ldi r19, 0xED
    eor A3, r19
2:  dec r18
    brne 1b
    ret

    .global rq_tuned_kernels
    .set rq_tuned_kernels, 1

#endif
