/* Path tracing: one sample, as a random walk from the eye. It chooses one way on at each hit, so no
 * ray ever waits. As in whitted.c, the loop is thin so that one step at a time is on the stack. */
#include "../media/volume.h"
#include "../shading/bsdf.h"
#include "../shading/shading.h"
#include "../tracer/random.h"
#include "render.h"
#include "visibility.h"

#define SURE_HITS 3     /* before these, roulette ends only paths that have become very dim */
#define SURE_HALVINGS 2 /* after them, a path that is down to an eighth must take its chance */
#define MOST_HALVINGS 12

RQ_INLINE void sample_lights(rq_tracer *work) {
    for (uint_fast8_t index = 0; index < work->header->light_count; index++) {
        const RQ_ROM rq_light *stored = rq_at(work, work->header->lights);
        const RQ_LIVE rq_light *light = RQ_CURRENT(rq_light, work, stored + index);
        if (rq_face_light(work, light) && rq_tick(work) &&
            rq_find_transmittance(work, rq_is_behind_plane(work, light), 0)) {
            rq_log gain = RQ_USES(work, RQ_SPOTS) ? rq_spot_gain(work, light, index) : 0;
            rq_take_direct(work, light->color, gain + rq_lobe_density(work));
        }
    }
}

RQ_INLINE void gather_lamp(rq_tracer *work) {
    const RQ_ROM rq_lamp *lamp = rq_face_lamp(work);
    if (lamp && rq_find_transmittance(work, RQ_USES(work, RQ_PLANES) && rq_plane_blocks(work), 0)) {
        const RQ_ROM rq_optics *optics = rq_at(work, lamp->optics);
        rq_take_direct(work, RQ_FETCH(rq_optics, optics)->emit, rq_lamp_gain(work, lamp));
    }
}

/* Whether the ray ends in a volume before the nearest hit. If not, that hit is found again. */
RQ_INLINE bool ends_in_volume(rq_tracer *work) {
    if (!RQ_USES(work, RQ_VOLUMES) || !rq_enter_medium(work)) {
        return false;
    }
    rq_share stamina = rq_random_share(work);
    while (rq_next_slab(work)) {
        work->query = RQ_NEAREST_HIT;
        rq_traverse(work, 0);
        if (rq_ends_in_slab(work, stamina)) {
            return true;
        }
    }
    work->path.weight = RQ_ALL;
    rq_find_nearest(work, 0);
    rq_enter_medium(work);
    return false;
}

/* Takes the ray to what it meets next, and chooses a lobe there. False if the path ends. */
RQ_INLINE bool travel(rq_tracer *work) {
    RQ_OBSERVE(RAY, work);
    rq_find_nearest(work, 0);
    bool in_volume = ends_in_volume(work);
    bool hit = in_volume || rq_found_hit(work);
    if (RQ_USES(work, RQ_WEATHER) && rq_ends_in_fog(work)) {
        return rq_land_in_medium(work) && (!RQ_USES(work, RQ_PLANES) || rq_keep_in_range(work));
    }
    if (in_volume) {
        rq_take_slab(work);
        return rq_land_in_medium(work);
    }
    if (!hit) {
        rq_take_background(work);
        return false;
    }
    return rq_land(work, RQ_USES(work, RQ_LAMPS) ? rq_weigh_found_light(work) : 0) &&
           rq_choose_lobe(work);
}

/* Russian roulette. Each time that a dim path comes through an even chance, it counts double. */
static RQ_STEP bool survives(rq_tracer *work) {
    bool young = work->header->depth - work->path.hits_left < SURE_HITS;
    int excess = work->walk->halvings - (young ? MOST_HALVINGS : SURE_HALVINGS);
    if (excess <= 0) {
        return true;
    }
    work->walk->halvings = (uint8_t)(work->walk->halvings - excess);
    return excess < 16 && rq_random(work).u >> (16 - excess) == 0;
}

void rq_trace_path(rq_tracer *work) {
    rq_start_path(work);
    work->walk->density = RQ_LOG_ENDLESS;
    work->walk->halvings = 0;
    work->walk->diffused = false;
    do {
        rq_start_draws(work, work->path.hits_left);
        if (!travel(work)) {
            return;
        }
        if (rq_lobe_spreads(work)) {
            sample_lights(work);
            if (RQ_USES(work, RQ_LAMPS) && work->path.hits_left > 0) {
                gather_lamp(work);
            }
        }
    } while (work->path.hits_left > 0 && rq_scatter(work) && survives(work) && rq_tick(work));
}
