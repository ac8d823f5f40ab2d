/* Uneven scales. The ray is first squeezed as the shape's world was stretched, which leaves that a
 * small ball, and is then magnified from where it passes closest to that. */
#include "stretch.h"

#include "sphere.h"

rq_length rq_inner_distance(const rq_gauge *gauge, rq_length outer) {
    return rq_clamp(rq_divide(outer - gauge->along, gauge->reach, -1), RQ_WORLD);
}

rq_length rq_outer_distance(const rq_gauge *gauge, rq_length inner) {
    return gauge->along + rq_multiply(rq_clamp(inner, RQ_WORLD), 2 * gauge->reach);
}

RQ_STEP bool rq_stretch_ray(const rq_ray *outer, const RQ_LIVE rq_instance *instance, rq_ray *inner,
                            rq_gauge *gauge) {
    rq_length radius = instance->bound.radius;
    uint_fast8_t bits = instance->stretch_bits & 15U;
    rq_pass pass;
    if (!rq_approach_live(outer, &instance->bound, &pass, radius) ||
        rq_square(&pass.aside) >= (uint32_t)RQ_ONE / 4) {
        return false;
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        inner->origin.at[axis] = -rq_dot_live(&instance->axes[axis], &pass.aside);
        inner->direction.at[axis] = rq_dot_live(&instance->axes[axis], &outer->direction);
    }
    rq_unit pace = rq_normalize(&inner->direction);
    rq_unit step = -rq_dot(&inner->origin, &inner->direction);
    rq_advance(&inner->origin, &inner->direction, step);
    if (!rq_within(&inner->origin, rq_down(RQ_ONE, bits))) {
        return false;
    }
    rq_shift_up(&inner->origin, (bits - 1U) & 15U);

    gauge->along = pass.along + rq_multiply(radius, rq_divide(step, pace, 0));
    gauge->reach = rq_divide(radius, pace, -(int)bits);
    inner->near = rq_inner_distance(gauge, outer->near);
    inner->far = rq_inner_distance(gauge, outer->far);
    return rq_square(&inner->origin) < (uint32_t)RQ_ONE / 16;
}
