/* One sample, from the eye to wherever its light comes from. This loop is the whole tracer; it is
 * thin so that only one step at a time is on the stack. */
#include "figures/figures.h"
#include "shading/shading.h"
#include "shapes/shapes.h"
#include "world/world.h"

RQ_INLINE bool in_shadow(rq_workspace *work, const RQ_ROM rq_light *light) {
    RQ_COUNT(shadow_rays);
    if (RQ_HAS(RQ_PLANES) && light->behind_plane && rq_plane_hides(work, light)) {
        return true;
    }
    if (!RQ_HAS(RQ_PLANES) || work->path.zoom == 0) {
        return rq_meet_shapes(work);
    }
    bool enters = rq_return_to_world(work);
    bool blocked = enters && rq_meet_shapes(work);
    rq_end_detour(work, enters);
    return blocked;
}

RQ_INLINE void gather_lights(rq_workspace *work) {
    const RQ_ROM rq_light *light = rq_at(work, work->header->lights);
    work->shadow = true;
    for (uint_fast8_t left = work->header->light_count; left > 0; left--, light++) {
        if (rq_face_light(work, light) && !in_shadow(work, light)) {
            if (RQ_USES(work, RQ_FOG)) {
                rq_take_light_through_fog(work, light);
            } else {
                rq_take_light(work, light);
            }
        }
    }
}

/* Takes the light of any mist before the nearest hit. If there was some, that hit is forgotten. */
RQ_INLINE bool crossed_mist(rq_workspace *work) {
    if (!RQ_USES(work, RQ_VOLUMES) || !rq_enter_mist(work)) {
        return false;
    }
    while (rq_next_slab(work)) {
        rq_meet_shapes(work);
        if (rq_enter_slab(work)) {
            gather_lights(work);
            rq_leave_slab(work);
        }
    }
    return true;
}

RQ_INLINE bool find_hit(rq_workspace *work) {
    do {
        work->shadow = false;
        work->ray.far = RQ_FAR;
        work->plane_ahead = false;
        if (RQ_USES(work, RQ_PLANES)) {
            rq_meet_planes(work);
        }
        /* A ray that is mirrored far out on a plane never comes back to the shapes. */
        if (!RQ_HAS(RQ_PLANES) || work->path.zoom == 0) {
            rq_meet_shapes(work);
        }
    } while (crossed_mist(work));
    return work->ray.far != RQ_FAR ||
           (RQ_HAS(RQ_PLANES) && work->plane_ahead && rq_meet_far_planes(work));
}

static RQ_STEP void start_path(rq_workspace *work) {
    work->light[0] = work->light[1] = work->light[2] = 0;
    work->path.hits_left = work->header->depth;
    work->path.zoom = 0;
    work->path.weight = RQ_ALL;
    if (RQ_USES(work, RQ_GLOW)) {
        work->path.glow->tint[0] = work->path.glow->tint[1] = work->path.glow->tint[2] = RQ_ALL;
        work->path.glow->gathers_left = work->header->gather;
        work->path.glow->medium = RQ_INHERIT;
    }
}

void rq_trace(rq_workspace *work) {
    start_path(work);
    for (;;) {
        RQ_COUNT(rays);
        bool hit = find_hit(work);
        if (RQ_USES(work, RQ_FOG | RQ_RAINBOWS)) {
            rq_cross_weather(work);
        }
        if (hit && rq_arrive(work)) {
            gather_lights(work);
            if (work->reflect && rq_bounce(work)) {
                continue;
            }
        } else {
            rq_take_background(work);
        }
        if (!RQ_HAS(RQ_GLASS | RQ_GLOW) || work->branches->count == 0) {
            return;
        }
        rq_resume_branch(work);
    }
}
