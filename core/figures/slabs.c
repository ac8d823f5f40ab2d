/* Takes the light of the mist in front of a surface, slab by slab from the eye. Each slab is found
 * by a walk through the scene and lit by shadow rays, so volumes may overlap, stand in instances,
 * hold other shapes and lie in their shadows. The ray's origin stays, so no error builds up. */
#include "../shading/shading.h"
#include "figures.h"

#define MAX_SLABS 16384

RQ_STEP bool rq_enter_mist(rq_workspace *work) {
    rq_mist *mist = work->mist;
    if (mist->stage != RQ_MIST_AHEAD) {
        mist->stage = RQ_MIST_UNSEEN;
        return false;
    }
    mist->stage = RQ_MIST_CROSSING;
    mist->near = mist->end = work->ray.near;
    mist->far = work->ray.far;
    mist->slabs = 0;
    work->mirrored = work->ray.direction;
    return true;
}

RQ_STEP bool rq_next_slab(rq_workspace *work) {
    rq_mist *mist = work->mist;
    work->shadow = false;
    if (mist->far - mist->end <= RQ_TOLERANCE || work->path.weight == 0 ||
        mist->slabs++ == MAX_SLABS) {
        mist->stage = RQ_MIST_CROSSED;
        work->ray.near = mist->near;
        return false;
    }
    work->ray.near = mist->end;
    work->ray.far = mist->far;
    mist->depth = 0;
    mist->step = RQ_FAR;
    return true;
}

/* Takes out of the path's weight what the slab stops, and returns that. */
RQ_INLINE rq_share absorb(rq_workspace *work) {
    const rq_mist *mist = work->mist;
    rq_unit steps = rq_divide(work->ray.far - work->ray.near, mist->step, -1);
    rq_unit stopped = RQ_ONE - rq_fine_decay(2 * rq_max(0, rq_multiply(mist->depth, steps)));
    rq_share taken = (rq_share)((rq_high((int32_t)work->path.weight << 10, stopped) + 128) >> 8);
    work->path.weight = (rq_share)(work->path.weight - taken);
    return taken;
}

RQ_STEP bool rq_enter_slab(rq_workspace *work) {
    static const RQ_ROM rq_material matt = {0};
    rq_mist *mist = work->mist;
    rq_share taken = mist->depth > 0 ? absorb(work) : 0;
    mist->middle = rq_between(work->ray.near, work->ray.far, (rq_unit)rq_jitter(work) << 14);
    mist->end = rq_max(work->ray.far, work->ray.near + RQ_TOLERANCE / 2);
    if (taken == 0) {
        return false;
    }
    bool tinted = RQ_USES(work, RQ_GLOW);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->albedo[channel] = rq_blend(work->albedo[channel], taken);
        rq_add_light(work, channel, mist->emit[channel], taken, tinted);
        rq_add_light(work, channel, work->header->ambient, work->albedo[channel], tinted);
    }
    if ((work->albedo[0] | work->albedo[1] | work->albedo[2]) == 0) {
        return false;
    }
    work->material = &matt;
    work->bent = false;
    rq_advance(&work->ray.origin, &work->ray.direction, mist->middle);
    return true;
}

RQ_STEP void rq_leave_slab(rq_workspace *work) {
    work->ray.direction = work->mirrored;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        work->ray.origin.at[axis] -= rq_multiply(work->mist->middle, work->mirrored.at[axis]);
    }
}
