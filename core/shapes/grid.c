#include "grid.h"

RQ_STEP bool rq_find_grid_start(rq_tracer *work, const RQ_ROM rq_bvh_grid *stored) {
    const rq_ray *ray = &work->ray;
    rq_bvh_ray *grid = work->grid;
    rq_vector aside;
    rq_subtract_stored(&aside, &stored->center, &ray->origin);
    grid->along = rq_dot(&aside, &ray->direction);
    rq_advance(&aside, &ray->direction, -grid->along);
    if (!rq_within(&aside, stored->radius)) {
        return false;
    }
    grid->step_bits = stored->record.flags & 15U;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        grid->start[axis] = (int16_t)-rq_down(aside.at[axis], grid->step_bits);
    }
    return true;
}

/* 2^30 / a, within 2, for `a` from 2^15 to 2^16. Each of Newton's steps doubles the bits of a
 * straight line's guess. */
RQ_INLINE int32_t reciprocal(uint16_t a) {
    uint16_t guess = (uint16_t)(46261U - (rq_unsigned_product(a, 30840) >> 16));
    for (uint_fast8_t step = 0; step < 2; step++) {
        uint16_t correction =
            (uint16_t)((UINT32_C(0x80004000) - rq_unsigned_product(a, guess)) >> 15);
        guess = (uint16_t)((rq_unsigned_product(guess, correction) + 0x4000U) >> 15);
    }
    return guess;
}

RQ_STEP void rq_find_grid_pace(rq_tracer *work) {
    rq_bvh_ray *grid = work->grid;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        /* A slope below 2^-14 is taken as that: the ray strays by one step at most. */
        rq_unit slope = rq_max(rq_abs(work->ray.direction.at[axis]), INT32_C(0x10000));
        uint_fast8_t zeros = rq_leading_zeros((uint32_t)slope);
        grid->shift[axis] = (uint8_t)(16 - zeros);
        int32_t pace =
            rq_min(reciprocal((uint16_t)((uint32_t)rq_up(slope, zeros) >> 16)), INT16_MAX);
        grid->pace[axis] = (int16_t)(work->ray.direction.at[axis] < 0 ? -pace : pace);
    }
}
