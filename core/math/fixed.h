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

/* Into [-limit, limit]. */
RQ_INLINE int32_t rq_clamp(int32_t a, int32_t limit) {
    return rq_max(-limit, rq_min(a, limit));
}

/* The high half: Q14 of a Q30. */
RQ_INLINE rq_coarse rq_coarsen(int32_t a) {
    return (rq_coarse)(a >> 16);
}

RQ_INLINE rq_coarse rq_coarse_abs(rq_coarse a) {
    return a < 0 ? -a : a;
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

#endif
