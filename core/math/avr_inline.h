/* For the few loops where an AVR would spend more on calls and copies than on the work. Each of
 * these is the plain thing on any other CPU. */
#ifndef RQ_AVR_INLINE_H
#define RQ_AVR_INLINE_H

#include "kernel.h"

/* As rq_coarse_multiply(). */
RQ_INLINE rq_coarse rq_coarse_multiply_here(rq_coarse a, rq_coarse b) {
#if defined __AVR_HAVE_MUL__ && !defined __clang__
    rq_coarse high;
    uint8_t middle, zero;
    __asm__("clr %[zero]\n"
            "muls %B[a], %B[b]\n movw %A[high], r0\n"
            "mul %A[a], %A[b]\n mov %[middle], r1\n"
            "mulsu %B[a], %A[b]\n sbc %B[high], %[zero]\n"
            "add %[middle], r0\n adc %A[high], r1\n adc %B[high], %[zero]\n"
            "mulsu %B[b], %A[a]\n sbc %B[high], %[zero]\n"
            "add %[middle], r0\n adc %A[high], r1\n adc %B[high], %[zero]\n"
            ".rept 2\n lsl %[middle]\n rol %A[high]\n rol %B[high]\n .endr\n"
            "clr r1"
            : [high] "=&r"(high), [middle] "=&r"(middle), [zero] "=&r"(zero)
            : [a] "a"(a), [b] "a"(b));
    return high;
#else
    return rq_coarse_multiply(a, b);
#endif
}

/* avr-gcc would call a multiplication for it. */
RQ_INLINE int32_t rq_tripled(int32_t a) {
    int32_t doubled = (int32_t)((uint32_t)a << 1);
#ifdef __AVR__
    __asm__("" : "+r"(doubled));
#endif
    return doubled + a;
}

/* It would copy a whole vector in a loop of bytes. */
#define RQ_COPY_VECTOR(to, from) ((to)->x = (from)->x, (to)->y = (from)->y, (to)->z = (from)->z)

#endif
