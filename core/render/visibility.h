/* The two questions that a tracer puts to the scene. */
#ifndef RQ_RENDER_VISIBILITY_H
#define RQ_RENDER_VISIBILITY_H

#include "../media/weather.h"
#include "../shading/shading.h"
#include "../shapes/plane.h"
#include "../shapes/traversal.h"
#include "../tracer/pulse.h"

/* What is nearest, within the world? The ray ends there, and `hit` describes it. */
RQ_INLINE void rq_find_nearest(rq_tracer *work, rq_clusters culled) {
    work->query = RQ_NEAREST_HIT;
    /* Only a scattered ray can turn back out there: the host makes room for mirrored ones, and for
     * the cameras that it knows. */
    if (rq_is_zoomed(work) &&
        (RQ_HAS(RQ_EDITS) || RQ_USES(work, RQ_RANDOMNESS | RQ_BUMPS | RQ_PATHS))) {
        rq_reenter_world(work);
    }
    work->ray.far = RQ_FAR;
    work->search.plane_ahead = false;
    if (RQ_USES(work, RQ_PLANES)) {
        rq_intersect_planes(work);
    }
    if (!rq_is_zoomed(work) && culled != RQ_ALL_CLUSTERS) {
        rq_traverse(work, culled);
    }
}

/* Whether it found anything, if need be on a plane beyond the world. */
RQ_INLINE bool rq_found_hit(rq_tracer *work) {
    return work->ray.far != RQ_FAR ||
           (RQ_HAS(RQ_PLANES) && work->search.plane_ahead && rq_intersect_far_planes(work));
}

/* Whether all that is in a shadow ray's way is `glass`. */
RQ_INLINE bool rq_shines_through_glass(rq_tracer *work) {
    rq_start_glass_shadow(work);
    bool clear;
    do {
        rq_find_nearest(work, 0);
        clear = work->ray.far >= work->aside->end;
    } while (!clear && rq_pass_glass(work) && rq_tick(work));
    rq_end_glass_shadow(work);
    return clear;
}

RQ_INLINE bool rq_is_behind_plane(const rq_tracer *work, const RQ_LIVE rq_light *light) {
    return RQ_HAS(RQ_PLANES) && light->behind_plane && rq_plane_hides(work, light);
}

/* By any bounded shape. */
RQ_INLINE bool rq_is_occluded(rq_tracer *work, rq_clusters culled) {
    work->query = RQ_ANY_HIT;
    if (!rq_is_zoomed(work)) {
        return culled != RQ_ALL_CLUSTERS && rq_traverse(work, culled);
    }
    bool enters = rq_return_to_world(work);
    bool blocked = enters && rq_traverse(work, 0);
    rq_end_detour(work, enters);
    return blocked;
}

/* How much light gets through, along a shadow ray? False if none; `lighting` has the rest. */
RQ_INLINE bool rq_find_transmittance(rq_tracer *work, bool behind_plane, rq_clusters culled) {
    RQ_OBSERVE(SHADOW_RAY, work);
    if (RQ_HAS(RQ_VOLUMES)) {
        *work->lighting.through_volumes = RQ_ALL;
    }
    for (uint_fast8_t channel = 0; channel < 3 && RQ_USES(work, RQ_FRESNEL); channel++) {
        work->lighting.through_glass[channel] = RQ_ALL;
    }
    if ((behind_plane || rq_is_occluded(work, culled)) &&
        !(RQ_USES(work, RQ_FRESNEL) && RQ_USES(work, RQ_GLASS) && !rq_is_zoomed(work) &&
          rq_shines_through_glass(work))) {
        return false;
    }
    RQ_OBSERVE(LIT, work);
    if (RQ_USES(work, RQ_FOG)) {
        *work->lighting.through_fog = rq_fog_transmittance(work);
    }
    return true;
}

#endif
