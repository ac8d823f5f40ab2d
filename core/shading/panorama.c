/* A picture of the whole sky. */
#include "shading.h"

RQ_STEP void rq_take_panorama(rq_tracer *work) {
    const RQ_ROM rq_panorama *panorama = rq_at(work, rq_sources_of(work->header)->panorama);
    rq_vector way;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        way.at[axis] = rq_dot_stored(&panorama->axes[axis], &work->ray.direction);
    }
    rq_map_place place = rq_place_on_globe(&way);
    uint32_t column = rq_unsigned_product(place.across, panorama->width) >> 16;
    uint32_t row = rq_unsigned_product(place.down, panorama->height) >> 16;
    const RQ_ROM rq_bright_texel *texel = &panorama->texels[row * panorama->width + column];
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_level light = (rq_level)rq_unsigned_product(texel->root[channel], texel->root[channel]);
        rq_add_scaled_light(work, channel, light, work->path.weight, texel->exponent);
    }
}
