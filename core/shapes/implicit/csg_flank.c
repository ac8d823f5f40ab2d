/* Where a ray is within the endless cone or cylinder of a solid's part. */
#include "csg_part.h"

/* A point as the cone sees it, or the rate at which a ray changes that. The point is inside where
 * `across` is no longer than `radius`. */
typedef struct section {
    rq_vector across;
    int32_t radius;
} section;

/* Takes the part along the axis out of a vector, and returns it. */
static int32_t flatten_to_flank(rq_vector *vector, const RQ_ROM rq_flank *flank) {
    rq_direction axis = flank->axis;
    int32_t height = rq_dot(vector, &axis);
    rq_advance(vector, &axis, -height);
    return height;
}

/* Turns the vector in `across` into its section, but for the waist. */
static RQ_STEP void project_section(section *it, const RQ_ROM rq_flank *flank) {
    it->radius = rq_multiply(flatten_to_flank(&it->across, flank), flank->sine);
    rq_scale(&it->across, flank->cosine);
}

/* Shifts a section until its largest number is between 1/2 and 1. Returns by how many bits. */
static RQ_STEP int magnify(section *it) {
    uint32_t magnitude = rq_magnitude(&it->across) | (uint32_t)rq_abs(it->radius) | 1;
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros(magnitude) - 1) & 31U;
    rq_shift_up(&it->across, bits);
    rq_shift_down(&it->across, 1);
    it->radius = rq_up(it->radius, bits) >> 1;
    return (int)bits - 1;
}

/* A quarter of the dot product, with the product of the radii added (`sign` 1) or taken off (-1).
 */
static RQ_STEP int32_t inner(const section *a, const section *b, int sign) {
    int32_t sum = sign * rq_high(a->radius, b->radius);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        sum += rq_high(a->across.at[axis], b->across.at[axis]);
    }
    return sum;
}

/* The steps s at which a s^2 + 2 b s + c <= 0, for terms (a, b, c). Where they are two endless
 * runs, one is in the cone's mirror image beyond its tip; `widening` tells which. */
static RQ_STEP void solve_flank(rq_vector *terms, int exponent, bool widening, rq_span *span) {
    rq_shift_up(terms, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(terms) | 1) - 2) & 31U);
    rq_unit discriminant = rq_multiply(terms->y, terms->y) - rq_multiply(terms->x, terms->z);
    if (discriminant <= 0 && terms->x >= 0) {
        span->enter = terms->z < 0 ? -RQ_FAR : RQ_FAR;
        span->leave = RQ_FAR;
        return;
    }
    /* Half of the sum that never takes like from like. */
    rq_unit half_root = rq_halve(rq_root(discriminant), 1);
    int32_t half = (terms->y < 0 ? half_root : -half_root) - rq_halve(terms->y, 1);
    rq_length one = rq_divide(half, terms->x, exponent + 1);
    rq_length other = half ? rq_divide(terms->z, half, exponent - 1) : one;
    span->enter = rq_min(one, other);
    span->leave = rq_max(one, other);
    if (terms->x < 0) {
        *span = widening ? (rq_span){span->leave, RQ_FAR} : (rq_span){-RQ_FAR, span->enter};
    }
}

RQ_STEP void rq_span_flank(const rq_ray *ray, const RQ_ROM rq_flank *flank, rq_length along,
                           rq_length reach, rq_span *span) {
    section point;
    rq_subtract_stored(&point.across, &flank->center, &ray->origin);
    rq_negate(&point.across);
    rq_advance(&point.across, &ray->direction, along);
    project_section(&point, flank);
    point.radius += flank->waist;
    section drift = {ray->direction, 0};
    project_section(&drift, flank);
    int exponent = magnify(&drift);

    /* Solving where the section is smallest keeps the precision of a thin rod or a sharp tip. */
    rq_length step =
        rq_clamp(rq_divide(-inner(&point, &drift, 1), inner(&drift, &drift, 1), exponent), reach);
    rq_length scaled = exponent < 0 ? 2 * step : rq_down(step, (uint_fast8_t)exponent);
    rq_advance(&point.across, &drift.across, scaled);
    point.radius += rq_multiply(scaled, drift.radius);
    exponent -= magnify(&point);

    rq_vector terms = {
        {inner(&drift, &drift, -1), inner(&point, &drift, -1), inner(&point, &point, -1)}};
    solve_flank(&terms, exponent, drift.radius > 0, span);
    span->enter = along + rq_clamp(step + span->enter, reach);
    span->leave = along + rq_clamp(step + span->leave, reach);
}

RQ_STEP void rq_find_flank_normal(rq_direction *point, const RQ_ROM rq_flank *flank) {
    rq_subtract_stored(point, &flank->center, point);
    flatten_to_flank(point, flank);
    rq_normalize(point);
    rq_scale(point, flank->cosine);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        point->at[axis] += rq_multiply(flank->axis.at[axis], flank->sine);
    }
}
