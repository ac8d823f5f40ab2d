/* The kernels of core/math/portable.h for the Cortex-M0, whose multiply keeps only the low word.
 * With each factor cut into a signed high half and an unsigned low half, the high word is
 *
 *     a_high * b_high + (middle >> 16),
 *     middle = a_high * b_low + a_low * b_high + (a_low * b_low >> 16).
 *
 * No kernel calls another, and none takes more than 12 bytes of stack. */
#include "cpu.h"

#if (defined __ARM_ARCH_6M__ || defined __ARM_ARCH_8M_BASE__) && defined __ELF__
#include "layout.inc"

    .syntax unified
    .thumb

.macro kernel name
    .section .text.\name, "ax"
    .balign 2
    .global \name
    .thumb_func
\name:
.endm

/* middle = (middle + last) >> 16. Only factors beyond 2^30 can overflow that sum, so they go the
 * long way round, where the carry is the sum's true sign. */
.macro finish_middle middle, last
    adds \middle, \last
    bvs .Loverflow\@
    asrs \middle, #16
.Lresume\@:
    .subsection 1
.Loverflow\@:
    sbcs \last, \last
    mvns \last, \last
    lsls \last, #16
    lsrs \middle, #16
    orrs \middle, \last
    b .Lresume\@
    .subsection 0
.endm

/* r0 = the high word of r0 * r1. */
.macro high
    uxth r2, r0
    uxth r3, r1
    muls r3, r2
    lsrs r3, #16
    mov ip, r3
    asrs r0, #16
    asrs r3, r1, #16
    uxth r1, r1
    muls r2, r3
    muls r1, r0
    muls r0, r3
    add r2, ip
    finish_middle r2, r1
    adds r0, r2
.endm

kernel rq_high
    high
    bx lr

kernel rq_multiply
    high
    lsls r0, #2
    bx lr

/* Adds to ip the high word of r4 times that part of the vector at r1. `first` is mov or add. */
.macro dot_term offset, first
    ldrh r2, [r0, #\offset]
    ldrh r3, [r1, #\offset]
    muls r2, r3
    lsrs r2, #16
    asrs r4, #16
    movs r5, #\offset + 2
    ldrsh r5, [r1, r5]
    muls r3, r4
    adds r2, r3
    ldrh r3, [r0, #\offset]
    muls r3, r5
    finish_middle r2, r3
    muls r4, r5
    \first ip, r2
    add ip, r4
.endm

kernel rq_dot
    push {r4, r5}
    ldr r4, [r0]
    dot_term 0, mov
    ldr r4, [r0, #4]
    dot_term 4, add
    ldr r4, [r0, #8]
    dot_term 8, add
    mov r0, ip
    lsls r0, #2
    pop {r4, r5}
    bx lr

/* Most stored vectors are normals of floors and walls, with two parts of 0. */
kernel rq_dot_stored
    push {r4, r5}
    movs r2, #0
    mov ip, r2
    .irp offset, 0, 4, 8
    ldr r4, [r0, #\offset]
    cmp r4, #0
    beq 1f
    dot_term \offset, add
1:
    .endr
    mov r0, ip
    lsls r0, #2
    pop {r4, r5}
    bx lr

/* A square has one cross product, counted twice by shifting it one bit less. */
.macro square_term first
    ldmia r0!, {r1}
    uxth r2, r1
    asrs r1, #16
    movs r3, r2
    muls r3, r1
    muls r2, r2
    muls r1, r1
    lsrs r2, #17
    adds r2, r3
    asrs r2, #15
    \first ip, r1
    add ip, r2
.endm

kernel rq_square
    square_term mov
    square_term add
    square_term add
    mov r0, ip
    bx lr

.macro coarse_term offset, first
    movs r3, #\offset + 2
    ldrsh r2, [r0, r3]
    ldrsh r3, [r1, r3]
    muls r2, r3
    \first ip, r2
.endm

kernel rq_coarse_dot
    coarse_term 0, mov
    coarse_term 4, add
    coarse_term 8, add
    mov r0, ip
    asrs r0, #14
    bx lr

/* r4 = rq_multiply(part, factor), with the factor's halves kept in r2 and r3. Spoils r5. */
.macro multiply_part part
    uxth r4, \part
    muls r4, r2
    lsrs r4, #16
    uxth r5, \part
    muls r5, r3
    adds r4, r5
    asrs r5, \part, #16
    muls r5, r2
    finish_middle r4, r5
    asrs \part, #16
    muls \part, r3
    adds r4, \part
    lsls r4, #2
.endm

kernel rq_scale
    push {r4, r5}
    uxth r2, r1
    asrs r3, r1, #16
    .rept 3
    ldr r1, [r0]
    multiply_part r1
    stmia r0!, {r4}
    .endr
    pop {r4, r5}
    bx lr

kernel rq_advance
    push {r4-r6}
    asrs r3, r2, #16
    uxth r2, r2
    .rept 3
    ldmia r1!, {r6}
    multiply_part r6
    ldr r5, [r0]
    adds r4, r5
    stmia r0!, {r4}
    .endr
    pop {r4-r6}
    bx lr

kernel rq_subtract_stored
    push {r4, r5}
    ldmia r1!, {r3, r4}
    ldr r1, [r1]
    ldr r5, [r2, #8]
    subs r1, r5
    ldmia r2, {r2, r5}
    subs r2, r3, r2
    subs r4, r5
    stmia r0!, {r2, r4}
    str r1, [r0]
    pop {r4, r5}
    bx lr

/* As in fixed.c, but with no stack. Both factors of its one long product are positive. */
kernel rq_inverse_root
    lsrs r1, r0, #25
    lsls r1, #1
    ldr r2, =rq_inverse_roots - 64
    adds r1, r2
    ldrh r2, [r1]
    ldrh r1, [r1, #2]
    subs r1, r2, r1
    lsrs r3, r0, #9
    uxth r3, r3
    muls r1, r3
    lsrs r1, #16
    subs r1, r2, r1 /* the guess, which waits in the high half of ip */
    lsls r2, r1, #16
    mov ip, r2
    muls r1, r1
    lsrs r1, #1
    lsrs r0, #1

    uxth r2, r0
    uxth r3, r1
    muls r3, r2
    lsrs r3, #16
    add ip, r3
    lsrs r0, #16
    lsrs r3, r1, #16
    uxth r1, r1
    muls r2, r3
    muls r1, r0
    muls r0, r3
    adds r2, r1
    mov r3, ip
    uxth r1, r3
    adds r2, r1
    lsrs r2, #16
    adds r0, r2 /* a quarter of a * guess^2 */

    ldr r1, =1 << 28
    subs r1, r0
    asrs r1, #1
    lsrs r2, r3, #17
    muls r1, r2
    asrs r1, #13
    lsrs r0, r3, #16
    lsls r0, #14
    adds r0, r1
    bx lr
    .ltorg

/* The ray is at r0, and the ball at r1. */
.macro center_offset result, axis
    movs r3, #\axis
    ldrsh \result, [r1, r3]
    ldrsh r3, [r0, r3]
    subs \result, r3
.endm

.macro times_direction result, offset, axis
    movs \result, #RAY_DIRECTION + \axis
    ldrsh \result, [r0, \result]
    muls \result, \offset
.endm

.macro miss_unless_near offset_u, u, offset_v, v
    times_direction r2, \offset_u, \v
    times_direction r3, \offset_v, \u
    subs r2, r3
    asrs r2, #16
    adds r2, r6
    lsls r3, r6, #1
    cmp r2, r3
    bhi 1f
.endm

kernel rq_may_hit
    push {r4-r6}
    ldr r6, [r1, #BALL_RADIUS]
    asrs r6, #18
    adds r6, #3 /* the reach */
    center_offset r4, X_HIGH
    center_offset r5, Y_HIGH
    miss_unless_near r4, X_HIGH, r5, Y_HIGH
    center_offset r1, Z_HIGH
    miss_unless_near r5, Y_HIGH, r1, Z_HIGH
    miss_unless_near r1, Z_HIGH, r4, X_HIGH
    movs r0, #1
    pop {r4-r6}
    bx lr
1:  movs r0, #0
    pop {r4-r6}
    bx lr

kernel rq_magnitude
    ldmia r0, {r0-r2}
    .irp part, r0, r1, r2
    asrs r3, \part, #31
    eors \part, r3
    .endr
    orrs r0, r1
    orrs r0, r2
    bx lr

kernel rq_negate
    ldmia r0!, {r1-r3}
    .irp part, r1, r2, r3
    negs \part, \part
    .endr
    subs r0, #12
    stmia r0!, {r1-r3}
    bx lr

.macro shift_parts shift
    ldr r2, [r0, #8]
    \shift r2, r1
    str r2, [r0, #8]
    ldr r2, [r0]
    ldr r3, [r0, #4]
    \shift r2, r1
    \shift r3, r1
    stmia r0!, {r2, r3}
    bx lr
.endm

kernel rq_shift_up
    shift_parts lsls

kernel rq_shift_down
    shift_parts asrs

    .global rq_tuned_kernels
    .set rq_tuned_kernels, 1

#endif
