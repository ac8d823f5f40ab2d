/* Whitted's ray tracing: one sample, from the eye to wherever its light comes from. This loop is
 * the whole tracer; it is thin so that only one step at a time is on the stack. */
#include "../media/volume.h"
#include "../shading/shading.h"
#include "culling.h"
#include "render.h"
#include "visibility.h"

RQ_INLINE void gather_lights(rq_tracer *work, rq_clusters left_behind) {
    const RQ_ROM rq_light *stored = rq_at(work, work->header->lights);
    for (uint_fast8_t index = 0; index < work->header->light_count; index++, stored++) {
        const RQ_LIVE rq_light *light = RQ_CURRENT(rq_light, work, stored);
        if (rq_face_light(work, light) && rq_tick(work) &&
            rq_find_transmittance(work, rq_is_behind_plane(work, light),
                                  left_behind |
                                      rq_missed_in_vista(work, (uint_fast8_t)(index + 1)))) {
            rq_take_light(work, light,
                          RQ_USES(work, RQ_SPOTS) ? rq_spot_gain(work, light, index) : 0);
        }
    }
}

/* Takes the light of any medium before the nearest hit. If there was one, that hit is forgotten. */
RQ_INLINE bool crossed_medium(rq_tracer *work) {
    if (!RQ_USES(work, RQ_VOLUMES) || !rq_enter_medium(work)) {
        return false;
    }
    while (rq_next_slab(work)) {
        work->query = RQ_NEAREST_HIT;
        rq_traverse(work, 0);
        if (rq_enter_slab(work)) {
            gather_lights(work, 0);
            rq_leave_slab(work);
        }
    }
    return true;
}

static RQ_STEP void start_sample(rq_tracer *work) {
    work->radiance[0] = work->radiance[1] = work->radiance[2] = 0;
    rq_start_path(work);
}

void rq_trace(rq_tracer *work) {
    start_sample(work);
    rq_clusters culled = rq_missed_in_vista(work, 0);
    for (;;) {
        RQ_OBSERVE(RAY, work);
        do {
            rq_find_nearest(work, culled);
        } while (crossed_medium(work));
        bool hit = rq_found_hit(work);
        culled = hit ? rq_left_behind(work) : 0;
        if (RQ_USES(work, RQ_WEATHER)) {
            rq_cross_weather(work);
        }
        if (hit && rq_arrive(work)) {
            gather_lights(work, culled);
            if (work->surface.reflect && rq_bounce(work) && rq_tick(work)) {
                continue;
            }
        } else {
            rq_take_background(work);
        }
        if (!RQ_HAS(RQ_BRANCHING) || work->branches->count == 0 || !rq_resume_branch(work)) {
            return;
        }
        culled = 0;
    }
}
