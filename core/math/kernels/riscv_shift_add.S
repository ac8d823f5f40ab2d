/* The products of core/math/portable.h for a RISC-V core with no multiplier, by shifting and adding.
 * They use no stack, and only registers that an RV32E has and that compressed code can name. */
#include "cpu.h"

#if defined RQ_NO_MULTIPLY && defined __riscv && __riscv_xlen == 32 && defined __ELF__

.macro kernel name
    .global \name
    .type \name, @function
\name:
.endm

/* a2 = (a2 + a0 if that bit of a1 is set) / 2, rounded down. */
.macro add_and_halve bit
    andi a3, a1, 1 << \bit
    beqz a3, 1f
    add a2, a2, a0
1:  srai a2, a2, 1
.endm

/* Goes through b from its lowest bit, and drops each bit of the sum once it is final. The sum would
 * take 33 bits, so a is halved first:
 *
 *     a * b >> 32 = ((a >> 1) * b + (a & 1) * (b >> 1)) >> 31 */
    .section .text.rq_high, "ax"
kernel rq_high
    srai a2, a1, 1
    andi a3, a0, 1
    bnez a3, 1f
    beqz a0, 3f /* a factor is often 0, as in the normal of a floor */
    li a2, 0
1:  srai a0, a0, 1
    add_and_halve 0
    li a4, 3
2:  .irp bit, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 /* as far as `andi` reaches */
    add_and_halve \bit
    .endr
    srai a1, a1, 10
    addi a4, a4, -1
    bnez a4, 2b
    srai a1, a1, 1 /* the sign bit, which counts against the rest */
    and a0, a0, a1
    sub a0, a2, a0
3:  ret

/* Both short products keep the sum and b's lower 15 bits in one register, a2: the sum grows from
 * the bottom as those bits leave at the top, where a branch can test them as they are. What b's
 * top bit adds waits in a4. */
    .section .text.rq_product, "ax"
kernel rq_unsigned_product
    slli a2, a1, 17
    li a4, 0
    srli a1, a1, 15
    beqz a1, 2f
    slli a4, a0, 15
    j 2f

kernel rq_product
    slli a2, a1, 17
    li a3, 1 << 16 /* keeps a negative sum from borrowing b's bits, and doubles 14 times */
    add a2, a2, a3
    li a4, -(1 << 30)
    bgez a1, 2f
    slli a3, a0, 15
    sub a4, a4, a3
2:  li a3, 1 << 31 /* each addition of a also clears the bit that asked for it */
    add a0, a0, a3
    .rept 14
    bgez a2, 1f
    add a2, a2, a0
1:  slli a2, a2, 1
    .endr
    bgez a2, 1f
    add a2, a2, a0
1:  add a0, a2, a4
    ret

    .global rq_tuned_kernels
    .set rq_tuned_kernels, 1

#endif
