/* Takes the light of the media in front of a surface, slab by slab from the eye. Each slab is found
 * by a traversal of the scene and lit by shadow rays, so volumes may overlap, stand in instances,
 * hold other shapes and lie in their shadows. The ray's origin stays, so no error builds up. */
#include "volume.h"

#include "../tracer/pulse.h"
#include "../tracer/random.h"

#define MAX_SLABS 16384

RQ_STEP bool rq_enter_medium(rq_tracer *work) {
    rq_slabs *slab = work->slabs;
    if (slab->stage != RQ_MEDIUM_AHEAD) {
        slab->stage = RQ_MEDIUM_UNSEEN;
        return false;
    }
    slab->stage = RQ_MEDIUM_CROSSING;
    slab->near = slab->end = work->ray.near;
    slab->far = work->ray.far;
    slab->count = 0;
    slab->direction = work->ray.direction;
    return true;
}

RQ_STEP bool rq_next_slab(rq_tracer *work) {
    rq_slabs *slab = work->slabs;
    if (slab->far - slab->end <= RQ_TOLERANCE || work->path.weight == 0 ||
        slab->count++ == MAX_SLABS || !rq_tick(work)) {
        slab->stage = RQ_MEDIUM_CROSSED;
        work->ray.near = slab->near;
        return false;
    }
    work->ray.near = slab->end;
    work->ray.far = slab->far;
    slab->depth = 0;
    slab->step = RQ_FAR;
    return true;
}

/* Takes out of the path's weight what the slab stops, and returns that. */
RQ_INLINE rq_share absorb(rq_tracer *work) {
    const rq_slabs *slab = work->slabs;
    rq_unit steps = rq_divide(work->ray.far - work->ray.near, slab->step, -1);
    rq_unit stopped = RQ_ONE - rq_fine_decay(2 * rq_max(0, rq_multiply(slab->depth, steps)));
    rq_share taken = (rq_share)((rq_high((int32_t)work->path.weight << 10, stopped) + 128) >> 8);
    work->path.weight = (rq_share)(work->path.weight - taken);
    return taken;
}

RQ_INLINE void measure_slab(rq_tracer *work) {
    rq_slabs *slab = work->slabs;
    slab->middle = rq_lerp(work->ray.near, work->ray.far, (rq_unit)rq_jitter(work) << 14);
    slab->end = rq_max(work->ray.far, work->ray.near + RQ_TOLERANCE / 2);
}

RQ_STEP bool rq_ends_in_slab(rq_tracer *work, rq_share stamina) {
    rq_slabs *slab = work->slabs;
    if (slab->depth > 0) {
        absorb(work);
    }
    measure_slab(work);
    if (work->path.weight >= stamina) {
        return false;
    }
    slab->stage = RQ_MEDIUM_UNSEEN;
    work->path.weight = RQ_ALL;
    work->ray.near = slab->near;
    work->ray.far = slab->middle;
    return true;
}

RQ_STEP void rq_take_slab(rq_tracer *work) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] = work->slabs->color[channel];
        rq_add_light(work, channel, work->slabs->emit[channel], RQ_ALL, true);
    }
}

RQ_STEP bool rq_enter_slab(rq_tracer *work) {
    static const RQ_ROM rq_material matt = {0};
    rq_slabs *slab = work->slabs;
    rq_share taken = slab->depth > 0 ? absorb(work) : 0;
    measure_slab(work);
    if (taken == 0) {
        return false;
    }
    bool tinted = rq_is_tinted(work);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] = rq_share_of(slab->color[channel], taken);
        rq_add_light(work, channel, slab->emit[channel], taken, tinted);
        rq_add_light(work, channel, work->header->ambient, work->surface.albedo[channel], tinted);
    }
    if ((work->surface.albedo[0] | work->surface.albedo[1] | work->surface.albedo[2]) == 0) {
        return false;
    }
    work->surface.material = &matt;
    work->hit.bent = false;
    rq_advance(&work->ray.origin, &work->ray.direction, slab->middle);
    return true;
}

RQ_STEP void rq_leave_slab(rq_tracer *work) {
    work->ray.direction = work->slabs->direction;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        work->ray.origin.at[axis] -= rq_multiply(work->slabs->middle, work->ray.direction.at[axis]);
    }
}
