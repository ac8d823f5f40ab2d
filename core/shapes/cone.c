/* Open cones and cylinders. They are solved where the ray passes closest to the axis, with numbers
 * as small as the cone is thin, which keeps the precision that a long, distant twig would lose. */
#include "shapes.h"

/* A ray around the point where it passes closest to a cone's axis. */
typedef struct passage {
    rq_length along;  /* the ray's distance to that point */
    rq_vector aside;  /* from the axis to it */
    rq_length height; /* along the axis */
    rq_vector drift;  /* how `aside` and `height` change along the ray */
    rq_unit climb;
    rq_length steps[2]; /* from that point to the surface, the shorter first */
} passage;

/* Two lines are |offset . across| / |across| apart, where `across` is at right angles to both. This
 * rules out most misses of a thin cone, from high halves and erring on the safe side. */
RQ_SHORT_STEP bool passes_wide(const rq_ray *ray, const RQ_ROM rq_cone *cone,
                               const rq_vector *aside) {
    int32_t gap = 0;
    rq_coarse longest = 0, all = 0;
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        rq_coarse across = (rq_coarse)((rq_product(rq_coarsen(ray->direction.at[j]),
                                                   rq_coarsen(cone->axis.at[k])) -
                                        rq_product(rq_coarsen(ray->direction.at[k]),
                                                   rq_coarsen(cone->axis.at[j]))) >>
                                       14);
        gap += rq_high(aside->at[i], rq_up(across, 16));
        longest = rq_coarse_abs(across) > longest ? rq_coarse_abs(across) : longest;
        all += rq_coarse_abs(across);
    }
    rq_coarse length = longest + ((all - longest) >> 1) + 1; /* at least the true one */
    /* Each part of `across` is within 5 of Q14, and each of `aside` within the reach. */
    return rq_abs(gap) >
           rq_high(cone->widest, rq_up(length, 16)) + (cone->reach >> 11) + RQ_TOLERANCE;
}

static RQ_STEP bool approach(const rq_ray *ray, const RQ_ROM rq_cone *cone, passage *pass) {
    rq_subtract_stored(&pass->aside, &cone->center, &ray->origin);
    pass->along = rq_dot(&pass->aside, &ray->direction);
    rq_negate(&pass->aside);
    rq_advance(&pass->aside, &ray->direction, pass->along);
    if (!rq_within(&pass->aside, cone->reach) || pass->along + cone->reach <= ray->near ||
        pass->along - cone->reach >= ray->far || passes_wide(ray, cone, &pass->aside)) {
        return false;
    }

    rq_direction axis = cone->axis;
    pass->height = rq_dot(&pass->aside, &axis);
    rq_advance(&pass->aside, &axis, -pass->height);
    pass->climb = rq_dot(&ray->direction, &axis);
    pass->drift = ray->direction;
    rq_advance(&pass->drift, &axis, -pass->climb);

    /* A cone as flat as a plate is thin the other way, so there the point is in its middle plane.
     */
    bool flat = cone->cosine < RQ_ONE / 4;
    rq_length step =
        flat ? rq_divide(pass->height, pass->climb, 0)
             : rq_divide(rq_dot(&pass->aside, &pass->drift), rq_dot(&pass->drift, &pass->drift), 0);
    step = rq_clamp(-step, cone->reach);
    pass->along += step;
    pass->height += rq_multiply(step, pass->climb);
    rq_advance(&pass->aside, &pass->drift, step);
    return flat || rq_within(&pass->aside, cone->widest);
}

/* Scales a vector by the cone's cosine, then shifts it and a radius up together until the larger
 * is nearly 1/2. Returns by how many bits. */
static int enlarge(rq_vector *vector, int32_t *radius, rq_unit cosine) {
    rq_scale(vector, cosine);
    int bits = (int)rq_leading_zeros(rq_magnitude(vector) | (uint32_t)rq_abs(*radius) | 1) - 3;
    if (bits >= 0) {
        rq_shift_up(vector, (uint_fast8_t)bits);
        *radius = rq_up(*radius, (uint_fast8_t)bits);
    } else {
        rq_shift_down(vector, (uint_fast8_t)-bits);
        *radius = rq_down(*radius, (uint_fast8_t)-bits);
    }
    return bits;
}

/* Finds the steps s at which
 * |aside + s * drift| * cosine = waist + (height + s * climb) * sine. */
static RQ_STEP bool solve(const RQ_ROM rq_cone *cone, passage *pass) {
    rq_vector aside = pass->aside;
    rq_vector drift = pass->drift;
    int32_t radius = cone->waist + rq_multiply(pass->height, cone->sine);
    int32_t growth = rq_multiply(pass->climb, cone->sine);
    int exponent = enlarge(&drift, &growth, cone->cosine) - enlarge(&aside, &radius, cone->cosine);

    rq_unit a = rq_dot(&drift, &drift) - rq_multiply(growth, growth);
    rq_unit half_b = rq_dot(&aside, &drift) - rq_multiply(radius, growth);
    rq_unit c = rq_dot(&aside, &aside) - rq_multiply(radius, radius);
    rq_unit discriminant = rq_multiply(half_b, half_b) - rq_multiply(a, c);
    if (discriminant <= 0) {
        return false;
    }
    /* The form of the quadratic formula that never subtracts like from like. */
    rq_unit root = rq_root(discriminant);
    int32_t sum = half_b < 0 ? root - half_b : -root - half_b;
    rq_length one = rq_clamp(rq_divide(sum, a, exponent), RQ_FAR - 1);
    rq_length other = rq_clamp(rq_divide(c, sum, exponent), RQ_FAR - 1);
    pass->steps[0] = rq_min(one, other);
    pass->steps[1] = rq_max(one, other);
    return true;
}

static RQ_STEP void find_normal(rq_direction *normal, const RQ_ROM rq_cone *cone,
                                const passage *pass, rq_length step) {
    rq_direction axis = cone->axis;
    *normal = pass->aside;
    rq_advance(normal, &pass->drift, step);
    rq_normalize(normal);
    rq_scale(normal, cone->cosine);
    rq_advance(normal, &axis, -cone->sine);
}

RQ_STEP bool rq_intersect_cone(rq_tracer *work, const RQ_ROM rq_cone *cone) {
    passage pass;
    if (!approach(&work->ray, cone, &pass) || !solve(cone, &pass)) {
        return false;
    }
    for (uint_fast8_t i = 0; i < 2; i++) {
        rq_length step = pass.steps[i];
        if (rq_abs(step) / 2 <= cone->reach &&
            rq_abs(pass.height + rq_multiply(step, pass.climb)) <= cone->half_height &&
            step > work->ray.near - pass.along && step < work->ray.far - pass.along) {
            if (rq_wants_nearest(work)) {
                rq_note_hit(work, &cone->record, pass.along + step);
                find_normal(&work->hit.normal, cone, &pass, step);
            }
            return true;
        }
    }
    return false;
}

RQ_ALWAYS_SOUND(cone)
