/* Spheres, and the first steps for any shape that a sphere bounds. */
#include "shapes.h"

RQ_STEP bool rq_approach(const rq_workspace *work, const RQ_ROM rq_ball *ball, rq_vector *aside,
                         rq_length *along) {
    const rq_ray *ray = &work->ray;
    rq_subtract_stored(aside, &ball->center, &ray->origin);
    *along = rq_dot(aside, &ray->direction);
    if (*along + ball->radius <= ray->near || *along - ball->radius >= ray->far) {
        return false;
    }
    /* Squaring this short vector keeps the precision that the textbook discriminant loses on
     * small, distant spheres. */
    rq_advance(aside, &ray->direction, -*along);
    if (!rq_within(aside, ball->radius)) {
        return false;
    }
    rq_shift_up(aside, ball->inverse & RQ_BALL_SHIFT);
    rq_scale(aside, (rq_unit)ball->inverse);
    return true;
}

RQ_STEP bool rq_meet_ball(rq_workspace *work, const rq_vector *aside, rq_length along,
                          rq_length radius) {
    const rq_ray *ray = &work->ray;
    bool hollow = work->record->flags & RQ_HOLLOW;
    if (!hollow && along <= ray->near) {
        return false;
    }
    uint32_t square = rq_square(aside);
    if (square >= (uint32_t)RQ_ONE / 4) {
        return false;
    }
    if (!hollow && work->shadow && along < ray->far) {
        return true;
    }

    /* From the closest point to the surface, in radii: back to the near side, or else on. */
    rq_unit onward = -rq_root(RQ_ONE - (rq_unit)square * 4);
    rq_length distance = along + rq_multiply(radius, onward);
    if (hollow && distance <= ray->near) {
        onward = -onward;
        distance = along + (along - distance);
        if (distance <= ray->near) {
            return false;
        }
    }
    if (distance >= ray->far) {
        return false;
    }
    if (!work->shadow) {
        rq_note_hit(work, work->record, distance);
        work->normal = *aside;
        rq_negate(&work->normal);
        rq_advance(&work->normal, &ray->direction, onward);
    }
    return true;
}

RQ_STEP bool rq_meet_sphere(rq_workspace *work, const RQ_ROM rq_sphere *sphere) {
    rq_vector aside;
    rq_length along;
    return rq_approach(work, &sphere->ball, &aside, &along) &&
           rq_meet_ball(work, &aside, along, sphere->ball.radius);
}
