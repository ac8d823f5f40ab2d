/* The high word of a product on CPUs that have an instruction for it. Left to itself, GCC moves the
 * widening of an operand out of a loop, and then multiplies 64 bits by 64 within it. */
#ifndef RQ_LONG_MULTIPLY_H
#define RQ_LONG_MULTIPLY_H

#if defined __thumb2__ || (defined __riscv_mul && __riscv_xlen == 32)
#define RQ_LONG_MULTIPLY

RQ_INLINE int32_t rq_high_instruction(int32_t a, int32_t b) {
    int32_t high;
#if defined __riscv
    __asm__("mulh %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
#elif defined __ARM_FEATURE_DSP
    __asm__("smmul %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
#else
    int32_t low;
    __asm__("smull %0, %1, %2, %3" : "=r"(low), "=r"(high) : "r"(a), "r"(b));
#endif
    return high;
}

#endif

#endif
