/* Spheres, and the first steps for any shape that a sphere bounds. */
#include "sphere.h"

RQ_STEP bool rq_approach_live(const rq_ray *ray, const RQ_LIVE rq_ball *ball, rq_pass *pass,
                              rq_length behind) {
    rq_subtract_live(&pass->aside, &ball->center, &ray->origin);
    pass->along = rq_dot(&pass->aside, &ray->direction);
    if (pass->along + behind <= ray->near || pass->along - ball->radius >= ray->far) {
        return false;
    }
    /* Squaring this short vector keeps the precision that the textbook discriminant loses on
     * small, distant spheres. */
    rq_advance(&pass->aside, &ray->direction, -pass->along);
    if (!rq_within(&pass->aside, ball->radius)) {
        return false;
    }
    rq_shift_up(&pass->aside, ball->inverse & RQ_BALL_SHIFT);
    rq_scale(&pass->aside, (rq_unit)ball->inverse);
    return true;
}

RQ_STEP bool rq_intersect_ball(rq_tracer *work, const rq_pass *pass, rq_length radius) {
    const rq_ray *ray = &work->ray;
    rq_unit square = (rq_unit)rq_square(&pass->aside);
    if ((uint32_t)square >= (uint32_t)RQ_ONE / 4) {
        return false;
    }
    if (rq_wants_any(work) && !rq_is_hollow(work) && pass->along < ray->far) {
        return true;
    }

    /* From the closest point to the surface, in radii: back to the near side, or else on. */
    rq_unit onward = -rq_root(RQ_ONE - square * 4);
    rq_length distance = rq_multiply(radius, onward);
    distance += pass->along;
    if (distance <= ray->near && rq_is_hollow(work)) {
        onward = -onward;
        distance = pass->along + (pass->along - distance);
        if (distance <= ray->near) {
            return false;
        }
    }
    if (distance >= ray->far) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        rq_note_hit(work, work->record, distance);
        work->hit.normal = pass->aside;
        rq_negate(&work->hit.normal);
        rq_advance(&work->hit.normal, &ray->direction, onward);
    }
    return true;
}

RQ_STEP bool rq_intersect_sphere(rq_tracer *work, const RQ_ROM rq_sphere *sphere) {
    const RQ_LIVE rq_ball *ball = RQ_CURRENT(rq_ball, work, &sphere->ball);
    rq_pass pass;
    return rq_approach_live(&work->ray, ball, &pass, rq_is_hollow(work) ? ball->radius : 0) &&
           rq_intersect_ball(work, &pass, ball->radius);
}

RQ_ALWAYS_SOUND(sphere)
