/* The few operations in which a tracer spends its time. portable.h defines their results. A CPU
 * with a long multiply has them inlined; kernels/cpu.h says what happens on the others. */
#ifndef RQ_KERNEL_H
#define RQ_KERNEL_H

#include "../api/rom.h"
#include "kernels/cpu.h"
#include "numbers.h"

#include <stdbool.h>

#define RQ_INLINE static inline __attribute__((always_inline))

/* A step of the tracer. Steps run one after another, and are kept from merging, so that their stack
 * frames never add up. Only a PC, with its 64-bit addresses, has memory to spare for that. */
#if UINTPTR_MAX > UINT32_MAX
#define RQ_STEP
#else
#define RQ_STEP __attribute__((noinline))
#endif

/* Inlined where the CPU has a long multiply, and a step where it has not. */
#ifdef RQ_NARROW_MULTIPLY
#define RQ_SHORT_STEP static RQ_STEP __attribute__((unused))
#else
#define RQ_SHORT_STEP RQ_INLINE
#endif

/* Inlined for speed, except on an 8-bit CPU, where each copy would take much flash. */
#ifdef RQ_8_BIT
#define RQ_SHARED static RQ_STEP __attribute__((unused))
#else
#define RQ_SHARED RQ_INLINE
#endif

/* A function that a CPU's assembly may replace. avr-gcc 5 would inline it all the same. */
#ifdef RQ_NARROW_MULTIPLY
#define RQ_REPLACEABLE __attribute__((weak, noinline))
#else
#define RQ_REPLACEABLE RQ_STEP
#endif

#ifdef RQ_NARROW_MULTIPLY
int32_t rq_high(int32_t a, int32_t b);
int32_t rq_multiply(int32_t a, rq_unit b);
int32_t rq_dot(const rq_vector *a, const rq_vector *b);
int32_t rq_dot_stored(const RQ_ROM rq_vector *a, const rq_vector *b);
rq_coarse rq_coarse_dot(const rq_vector *a, const rq_vector *b);
uint32_t rq_square(const rq_vector *a);
void rq_scale(rq_vector *a, rq_unit factor);
void rq_advance(rq_vector *a, const rq_vector *direction, int32_t distance);
void rq_subtract_stored(rq_vector *result, const RQ_ROM rq_vector *a, const rq_vector *b);
bool rq_may_hit(const rq_ray *ray, const RQ_ROM rq_ball *ball);
uint32_t rq_magnitude(const rq_vector *a);
void rq_negate(rq_vector *a);
void rq_shift_up(rq_vector *a, uint_fast8_t bits);
void rq_shift_down(rq_vector *a, uint_fast8_t bits);
#else
#define RQ_LONG_KERNEL RQ_INLINE
#endif

#if defined RQ_NO_MULTIPLY || defined RQ_8_BIT
int32_t rq_product(rq_coarse a, rq_coarse b);
uint32_t rq_unsigned_product(uint16_t a, uint16_t b);
#else
#define RQ_PRODUCT_KERNEL RQ_INLINE
#endif

#ifdef RQ_8_BIT
rq_coarse rq_coarse_multiply(rq_coarse a, rq_coarse b);
rq_share rq_share_of(rq_share a, rq_share b);
uint_fast8_t rq_leading_zeros(uint32_t a);
int32_t rq_up(int32_t a, uint_fast8_t bits);
int32_t rq_down(int32_t a, uint_fast8_t bits);
bool rq_within(const rq_vector *a, int32_t limit);
#else
#define RQ_SHORT_KERNEL RQ_INLINE
#endif

#if !defined RQ_DEFINE_KERNELS
#include "portable.h"
#endif

#endif
