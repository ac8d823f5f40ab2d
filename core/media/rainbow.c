/* The sunlight that raindrops send back, which depends only on its angle. The host has worked out
 * the optics; beyond its table, the glow inside the first bow and outside the second dies away. */
#include "air.h"

RQ_STEP void rq_take_rainbow(rq_tracer *work, rq_share rain) {
    const RQ_ROM rq_weather *weather = rq_weather_of(work->header);
    const RQ_ROM rq_rainbow *rainbow = rq_at(work, weather->rainbow);
    rq_unit cosine = -rq_clamp(rq_dot_stored(&weather->sun, &work->ray.direction), RQ_ONE);
    rq_unit within = rq_max(0, rq_min(cosine - RQ_BOW_START, RQ_BOW_WIDTH - 1));
    rq_share fading = rq_decay(rq_abs(cosine - RQ_BOW_START - within) >> 2);
    rq_share share = rq_share_of(rq_share_of(rain, fading), work->path.weight);

    uint32_t place = rq_unsigned_product((uint16_t)(within >> 12), RQ_BOW_STEPS);
    uint_fast8_t step = (uint8_t)(place >> 16);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_share root = (rq_share)rq_coarse_lerp(rainbow->root[step][channel] * 64,
                                                 rainbow->root[step + 1][channel] * 64,
                                                 (rq_coarse)((uint16_t)place >> 2));
        rq_add_light(work, channel, rainbow->color[channel],
                     rq_share_of(share, rq_share_of(root, root)), rq_is_tinted(work));
    }
}
