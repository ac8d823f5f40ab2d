#include "microfacet.h"

#include "../math/logarithm.h"
#include "../tracer/random.h"

#define LEAST_COSINE (RQ_ONE >> 12) /* a bent normal may even face away from the ray */

RQ_INLINE rq_unit viewing_cosine(const rq_tracer *work) {
    return rq_max(-rq_dot(&work->lighting.incoming, &work->hit.normal), LEAST_COSINE);
}

/* A direction's length, once its part along the surface is scaled by alpha. */
static rq_unit squeezed_length(rq_unit cosine, rq_unit alpha) {
    rq_unit square = rq_multiply(cosine, cosine);
    return rq_root(rq_lerp(square, RQ_ONE, rq_multiply(alpha, alpha)));
}

/* The facets' area as seen from a direction, with those that others hide. */
RQ_INLINE rq_unit masked_cosine(rq_unit cosine, rq_unit alpha) {
    return rq_half(cosine) + rq_half(squeezed_length(cosine, alpha));
}

/* Squeezed so, the facets make a hemisphere, which mirrors parallel rays evenly into a cap of the
 * sphere of directions (Dupuy and Benyoub). The normal lies halfway, and is squeezed the same way.
 */
RQ_STEP void rq_choose_facet(rq_tracer *work, rq_unit alpha) {
    const rq_direction *normal = &work->hit.normal;
    rq_direction *way = &work->ray.direction;
    rq_unit cosine = viewing_cosine(work);
    rq_unit length = squeezed_length(cosine, alpha);
    rq_unit rise = rq_min(rq_divide(cosine, length, 0), RQ_ONE - 1);
    rq_unit across = rq_divide(alpha, length, 0);

    *way = *normal;
    rq_scatter_in_cone(work, way, RQ_ONE + rise);
    rq_shift_down(way, 2);
    rq_advance(way, &work->lighting.incoming, -across >> 2);
    rq_advance(way, normal, rq_high(rise, RQ_ONE - alpha));

    rise = rq_dot(way, normal);
    rq_scale(way, alpha);
    rq_advance(way, normal, rq_multiply(rise, RQ_ONE - alpha));
    rq_normalize(way);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_unit part = way->at[axis];
        way->at[axis] = work->lighting.incoming.at[axis];
        work->lighting.facet.at[axis] = part;
    }
}

/* Of half the sum of the ways in and out, which lies along the facet's normal. */
RQ_INLINE rq_unit halfway_square(const rq_tracer *work) {
    return RQ_ONE / 2 - rq_half(rq_dot(&work->lighting.incoming, &work->ray.direction));
}

RQ_STEP rq_log rq_facet_density(const rq_tracer *work, rq_unit alpha) {
    rq_unit cosine = viewing_cosine(work);
    rq_log density = -rq_log2(masked_cosine(cosine, alpha)) - RQ_LOG(2);

    /* The distribution is alpha^2 / (alpha^2 cos^2 + sin^2)^2, at the facet's tilt. */
    rq_unit whole = halfway_square(work);
    rq_unit upright = rq_half(cosine) + rq_half(rq_dot(&work->ray.direction, &work->hit.normal));
    upright = rq_multiply(upright, upright);
    rq_unit spread = rq_max(whole - upright, 0) + rq_multiply(rq_multiply(alpha, alpha), upright);
    density += 2 * rq_log2(alpha);
    density += 2 * rq_log2(whole);
    return density - 2 * rq_log2(spread);
}

RQ_STEP rq_unit rq_facet_cosine(const rq_tracer *work) {
    return rq_root(halfway_square(work));
}

RQ_STEP rq_share rq_unmasked(rq_unit cosine, rq_unit alpha) {
    cosine = rq_abs(cosine);
    return (rq_share)rq_divide(cosine, masked_cosine(cosine, alpha), -16);
}
