/* Roots, quotients and curves, all without dividing. tests/core/ holds each to its stated error. */
#ifndef RQ_FIXED_H
#define RQ_FIXED_H

#include "kernel.h"

/* A function of [0, 1) in Q14 and below 2, straight between its points. The host tabulates
 * whatever would take a power or a logarithm. */
#define RQ_CURVE_STEPS 32
typedef struct rq_curve {
    rq_share point[RQ_CURVE_STEPS + 1];
    uint16_t unused;
} rq_curve;

RQ_INLINE int32_t rq_abs(int32_t a) {
    return a < 0 ? -a : a;
}

RQ_INLINE int32_t rq_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

RQ_INLINE int32_t rq_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* a / 2^times, towards zero. Given `/` and told to save space, a compiler would really divide. */
RQ_INLINE int32_t rq_halve(int32_t a, uint_fast8_t times) {
    return (a < 0 ? a + ((INT32_C(1) << times) - 1) : a) >> times;
}

/* Into [-limit, limit]. */
RQ_INLINE int32_t rq_clamp(int32_t a, int32_t limit) {
    return rq_max(-limit, rq_min(a, limit));
}

/* Rounded down. avr-gcc makes a call of `a / 2`. */
RQ_INLINE int32_t rq_half(int32_t a) {
    return a >> 1;
}

/* The high half: Q14 of a Q30. */
RQ_INLINE rq_coarse rq_coarsen(int32_t a) {
    return (rq_coarse)(a >> 16);
}

RQ_INLINE rq_coarse rq_coarse_abs(rq_coarse a) {
    return a < 0 ? -a : a;
}

#define RQ_WHOLE ((rq_coarse)RQ_ALL)

/* Into [0, 1] of Q14. */
RQ_INLINE rq_coarse rq_saturate(int32_t a) {
    return (rq_coarse)rq_max(0, rq_min(a, RQ_WHOLE));
}

/* Smoothstep: 3t^2 - 2t^3, which starts and ends level. */
RQ_INLINE rq_coarse rq_ease(rq_coarse t) {
    return (rq_coarse)(rq_product(rq_coarse_multiply(t, t), RQ_WHOLE + RQ_WHOLE / 2 - t) >> 13);
}

/* Linear interpolation in Q14. The two differ by less than 2. */
RQ_INLINE rq_coarse rq_coarse_lerp(rq_coarse first, rq_coarse second, rq_coarse share) {
    return first + rq_coarse_multiply(second - first, share);
}

/* The same by a Q30 share, between any two that differ by less than 2^31. */
RQ_INLINE int32_t rq_lerp(int32_t from, int32_t to, rq_unit share) {
    return from + rq_multiply(to - from, share);
}

/* 1 / sqrt(a) for `a` in [1, 4), both Q30, within 16. */
rq_unit rq_inverse_root(uint32_t a);

/* For `a` below 2, within 32; 0 for a negative one. */
rq_unit rq_root(rq_unit a);

/* a / b * 2^(30 + exponent), within 2 + 2^-24 of itself. It stops at 2^30 either way, as when `b`
 * is 0. Neither is INT32_MIN. */
int32_t rq_divide(int32_t a, int32_t b, int exponent);

/* Makes any vector a direction, each part within 32, unless all its parts are 0 or -1. Returns
 * the length that it had, within 16 + 2^-24 of itself, or 2^30 if that is less. */
int32_t rq_normalize(rq_vector *a);

/* `place` is Q16. Within 1 of the straight line. */
rq_share rq_curve_at(const RQ_ROM rq_curve *curve, uint16_t place);

/* 2^-a for `a` in Q24 and at least 0, within 3. */
rq_share rq_decay(int32_t a);

/* 2^-a for `a` in Q24, from 0 to 2^30, within 256. */
rq_unit rq_fine_decay(int32_t a);

/* Narrows [enter, leave] to where a ray is within `half` of a middle that is `offset` ahead. */
RQ_INLINE void rq_clip_to_slab(rq_length *enter, rq_length *leave, rq_length offset, rq_length half,
                               rq_unit pace) {
    half = pace < 0 ? -half : half;
    *enter = rq_max(*enter, rq_divide(offset - half, pace, 0));
    *leave = rq_min(*leave, rq_divide(offset + half, pace, 0));
}

#endif
