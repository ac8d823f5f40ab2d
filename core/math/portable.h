/* What each kernel computes, to the bit. Include kernel.h, which says how they are compiled. */
#ifndef RQ_PORTABLE_H
#define RQ_PORTABLE_H

#include "kernels/long_multiply.h"

#ifdef RQ_PRODUCT_KERNEL

RQ_PRODUCT_KERNEL int32_t rq_product(rq_coarse a, rq_coarse b) {
    return (int32_t)a * b;
}

RQ_PRODUCT_KERNEL uint32_t rq_unsigned_product(uint16_t a, uint16_t b) {
    return (uint32_t)a * b;
}

#endif

#ifdef RQ_SHORT_KERNEL

/* With `b` in Q14, rounded down. The result must fit 16 bits. */
RQ_SHORT_KERNEL rq_coarse rq_coarse_multiply(rq_coarse a, rq_coarse b) {
    return (rq_coarse)(rq_product(a, b) >> 14);
}

/* A share of a share, rounded to nearest; the largest share if it is too large. */
RQ_SHORT_KERNEL rq_share rq_share_of(rq_share a, rq_share b) {
    uint32_t product = (rq_unsigned_product(a, b) + RQ_ALL / 2) >> 14;
    return product > UINT16_MAX ? UINT16_MAX : (rq_share)product;
}

/* `a` is not 0. */
RQ_SHORT_KERNEL uint_fast8_t rq_leading_zeros(uint32_t a) {
#if defined __ARM_FEATURE_CLZ || UINTPTR_MAX > UINT32_MAX
    return (uint_fast8_t)__builtin_clz(a);
#else
    /* Most numbers here are large, so the search ends on the last few bits one at a time. */
    uint_fast8_t zeros = 0;
    if (a >> 16 == 0) {
        zeros = 16;
        a <<= 16;
    }
    if (a >> 24 == 0) {
        zeros = (uint_fast8_t)(zeros + 8);
        a <<= 8;
    }
    if (a >> 28 == 0) {
        zeros = (uint_fast8_t)(zeros + 4);
        a <<= 4;
    }
    for (; (int32_t)a > 0; a <<= 1) {
        zeros++;
    }
    return zeros;
#endif
}

/* Shifts by 0 to 31 bits. */
RQ_SHORT_KERNEL int32_t rq_up(int32_t a, uint_fast8_t bits) {
    return (int32_t)((uint32_t)a << bits);
}

RQ_SHORT_KERNEL int32_t rq_down(int32_t a, uint_fast8_t bits) {
    return a >> bits;
}

/* Whether every part lies in [-limit, limit]. The limit is not negative. */
RQ_SHORT_KERNEL bool rq_within(const rq_vector *a, int32_t limit) {
    uint32_t half = (uint32_t)limit;
    return (uint32_t)a->x + half <= 2 * half && (uint32_t)a->y + half <= 2 * half &&
           (uint32_t)a->z + half <= 2 * half;
}

#endif

#ifdef RQ_LONG_KERNEL

/* The exact high word of the product, which carries all the precise arithmetic. */
RQ_LONG_KERNEL int32_t rq_high(int32_t a, int32_t b) {
#ifdef RQ_NARROW_MULTIPLY
    int32_t a_low = a & 0xFFFF;
    int32_t b_low = b & 0xFFFF;
    uint32_t lowest = rq_unsigned_product((uint16_t)a, (uint16_t)b);
    int32_t first = (a >> 16) * b_low + (int32_t)(lowest >> 16);
    int32_t second = a_low * (b >> 16) + (first & 0xFFFF);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
#elif defined RQ_LONG_MULTIPLY
    return rq_high_instruction(a, b);
#else
    return (int32_t)(((int64_t)a * b) >> 32);
#endif
}

/* Less than 4 below the true product. */
RQ_LONG_KERNEL int32_t rq_multiply(int32_t a, rq_unit b) {
    return rq_high(a, b) * 4;
}

/* One of the two is Q30. Less than 12 below the true value. */
RQ_LONG_KERNEL int32_t rq_dot(const rq_vector *a, const rq_vector *b) {
    return (rq_high(a->x, b->x) + rq_high(a->y, b->y) + rq_high(a->z, b->z)) * 4;
}

RQ_LONG_KERNEL int32_t rq_dot_stored(const RQ_ROM rq_vector *a, const rq_vector *b) {
    return (rq_high(a->x, b->x) + rq_high(a->y, b->y) + rq_high(a->z, b->z)) * 4;
}

/* Of two Q30 directions, from their high halves: Q14, within 4. */
RQ_LONG_KERNEL rq_coarse rq_coarse_dot(const rq_vector *a, const rq_vector *b) {
    return (rq_coarse)((rq_product((rq_coarse)(a->x >> 16), (rq_coarse)(b->x >> 16)) +
                        rq_product((rq_coarse)(a->y >> 16), (rq_coarse)(b->y >> 16)) +
                        rq_product((rq_coarse)(a->z >> 16), (rq_coarse)(b->z >> 16))) >>
                       14);
}

/* The squared length of any Q30 vector, in Q28. */
RQ_LONG_KERNEL uint32_t rq_square(const rq_vector *a) {
    return (uint32_t)rq_high(a->x, a->x) + (uint32_t)rq_high(a->y, a->y) +
           (uint32_t)rq_high(a->z, a->z);
}

RQ_LONG_KERNEL void rq_scale(rq_vector *a, rq_unit factor) {
    a->x = rq_multiply(a->x, factor);
    a->y = rq_multiply(a->y, factor);
    a->z = rq_multiply(a->z, factor);
}

/* `a` and `direction` are distinct. */
RQ_LONG_KERNEL void rq_advance(rq_vector *a, const rq_vector *direction, int32_t distance) {
    a->x += rq_multiply(distance, direction->x);
    a->y += rq_multiply(distance, direction->y);
    a->z += rq_multiply(distance, direction->z);
}

RQ_LONG_KERNEL void rq_subtract_stored(rq_vector *result, const RQ_ROM rq_vector *a,
                                       const rq_vector *b) {
    result->x = a->x - b->x;
    result->y = a->y - b->y;
    result->z = a->z - b->z;
}

/* Whether the ray's line passes within `reach` of a centre, as seen along the axis that is neither
 * `u` nor `v`: one part of offset x direction, from high halves. */
RQ_INLINE bool rq_passes_near(const rq_ray *ray, const RQ_ROM rq_point *center, int u, int v,
                              rq_coarse reach) {
    rq_coarse offset_u = (rq_coarse)((center->at[u] >> 16) - (ray->origin.at[u] >> 16));
    rq_coarse offset_v = (rq_coarse)((center->at[v] >> 16) - (ray->origin.at[v] >> 16));
    int32_t cross = rq_product(offset_u, (rq_coarse)(ray->direction.at[v] >> 16)) -
                    rq_product(offset_v, (rq_coarse)(ray->direction.at[u] >> 16));
    return (unsigned)((rq_coarse)(cross >> 16) + reach) <= 2 * (unsigned)reach;
}

/* Rules out most misses of a ball cheaply. It only saves time: a kernel may always say true. */
RQ_LONG_KERNEL bool rq_may_hit(const rq_ray *ray, const RQ_ROM rq_ball *ball) {
    /* The cross product counts 2^18 world units, and its roundings add up to less than 3. */
    rq_coarse reach = (rq_coarse)((ball->radius >> 18) + 3);
    return rq_passes_near(ray, &ball->center, 0, 1, reach) &&
           rq_passes_near(ray, &ball->center, 1, 2, reach) &&
           rq_passes_near(ray, &ball->center, 2, 0, reach);
}

/* A number whose top bit is that of the largest part; a negative part counts as 1 smaller. */
RQ_LONG_KERNEL uint32_t rq_magnitude(const rq_vector *a) {
    return (uint32_t)((a->x ^ (a->x >> 31)) | (a->y ^ (a->y >> 31)) | (a->z ^ (a->z >> 31)));
}

RQ_LONG_KERNEL void rq_negate(rq_vector *a) {
    a->x = -a->x;
    a->y = -a->y;
    a->z = -a->z;
}

RQ_LONG_KERNEL void rq_shift_up(rq_vector *a, uint_fast8_t bits) {
    a->x = rq_up(a->x, bits);
    a->y = rq_up(a->y, bits);
    a->z = rq_up(a->z, bits);
}

RQ_LONG_KERNEL void rq_shift_down(rq_vector *a, uint_fast8_t bits) {
    a->x = rq_down(a->x, bits);
    a->y = rq_down(a->y, bits);
    a->z = rq_down(a->z, bits);
}

#endif

#endif
