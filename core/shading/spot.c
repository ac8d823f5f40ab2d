/* Lights that fade with distance, or shine only within a cone. */
#include "../math/logarithm.h"
#include "shading.h"

RQ_STEP rq_log rq_spot_gain(const rq_tracer *work, const RQ_LIVE rq_light *light,
                            uint_fast8_t index) {
    const RQ_ROM rq_spot *spot = &rq_sources_of(work->header)->spots[index];
    rq_ray way = work->ray;
    int_fast8_t further = (int_fast8_t)(light->zoom - work->path.zoom);
    rq_log distance = rq_log2(rq_point_at_light(&way, light, further)) +
                      RQ_LOG(further > 0 ? light->zoom : work->path.zoom);
    rq_log gain = spot->reach == RQ_LOG_ENDLESS ? 0 : 2 * (spot->reach - distance);
    if (!spot->fading) {
        return gain;
    }
    rq_unit within = rq_half(rq_dot_stored(&spot->back, &way.direction)) - rq_half(spot->edge);
    rq_coarse share = rq_ease(rq_saturate(rq_divide(within, spot->fading, -15)));
    return share == 0 ? RQ_LOG_NOTHING : gain + rq_log2((rq_unit)share << 16);
}
