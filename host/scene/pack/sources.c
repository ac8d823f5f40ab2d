/* Packs what follows the lights: their spots, and the way to the lamps and the panorama. */
#include <stdlib.h>

#include "core/math/logarithm.h"
#include "host/scene/pack/packer.h"

#define SPOT_CORE 0.8 /* of a spot's angle, within which it is whole */

static rq_spot pack_spot(const struct packer *packer, const struct light *light) {
    double edge = cos(radians(light->angle / 2));
    double core = cos(radians(light->angle / 2 * SPOT_CORE));
    return (rq_spot){.reach = light->falloff > 0
                                  ? to_log(light->falloff * packer->space.scale / RQ_ONE)
                                  : RQ_LOG_ENDLESS,
                     .back = to_direction(vec_scale(light->heading, -1)),
                     .edge = to_unit(edge),
                     .fading = light->angle > 0 ? to_whole(fmax((core - edge) * RQ_ONE, 1)) : 0};
}

static rq_bright_texel pack_texel(const struct packer *packer, vec3 light) {
    const double most = UINT8_MAX * UINT8_MAX;
    rq_bright_texel texel = {.exponent = exponent_for(packer, light, most)};
    for (int channel = 0; channel < 3; channel++) {
        double level = ldexp(light.at[channel] * packer->brightness, -texel.exponent);
        texel.root[channel] = (uint8_t)lround(sqrt(fmin(level, most)));
    }
    return texel;
}

static rq_offset pack_panorama(struct packer *packer) {
    const struct background *background = &packer->model->background;
    const struct panorama *panorama = background->panorama;
    size_t count = (size_t)panorama->image.width * panorama->image.height;
    size_t size = sizeof(rq_panorama) + count * sizeof(rq_bright_texel);
    rq_panorama *packed = allocate(size, 1);
    vec3 top = vec_unit(packer->cameras->up);
    vec3 guide = fabs(top.x) > cos(radians(25)) ? vec(0, 1, 0) : vec(1, 0, 0);
    vec3 middle = vec_unit(vec_advance(guide, top, -vec_dot(guide, top)));
    *packed = (rq_panorama){
        {to_direction(middle), to_direction(vec_cross(middle, top)), to_direction(top)},
        (uint16_t)panorama->image.width,
        (uint16_t)panorama->image.height};
    for (size_t i = 0; i < count; i++) {
        vec3 light = panorama_light(panorama, i, packer->model->picture.gamma);
        for (int channel = 0; channel < 3; channel++) {
            light.at[channel] *= background->color.at[channel];
        }
        packed->texels[i] = pack_texel(packer, light);
    }
    rq_offset offset = bytes_add(&packer->data, packed, size);
    free(packed);
    packer->needs.features |= RQ_PANORAMAS;
    return offset;
}

void pack_sources(struct packer *packer, rq_sources *sources) {
    const struct model *model = packer->model;
    for (size_t i = 0; i < model->light_count; i++) {
        if (model->lights[i].falloff > 0 || model->lights[i].angle > 0) {
            packer->needs.features |= RQ_SPOTS;
        }
    }
    sources->lamps = pack_lamps(packer);
    sources->panorama = model->background.panorama ? pack_panorama(packer) : 0;
}

void write_sources(struct packer *packer, const rq_sources *sources) {
    const struct model *model = packer->model;
    if (packer->needs.features & RQ_SOURCES) {
        bytes_add(&packer->data, sources, sizeof *sources);
    }
    for (size_t i = 0; i < model->light_count && (packer->needs.features & RQ_SPOTS); i++) {
        rq_spot spot = pack_spot(packer, &model->lights[i]);
        bytes_add(&packer->data, &spot, sizeof spot);
    }
}
