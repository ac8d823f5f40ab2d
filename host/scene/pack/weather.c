/* Packs fogs and the rainbow. They have no bounds, so they get units of their own: the world's,
 * halved until a ray reaches as far as any of them matters. */
#include "core/math/noise.h"
#include "host/scene/pack/packer.h"

_Static_assert(MODEL_MAX_FOGS == RQ_MAX_FOGS, "every board has room for every fog");

#define LEAST_ZOOM 3
#define MAX_ZOOM 24
#define BOW_DEGREES_OFF 0.1
#define SHORTEST 1024.0 /* in the weather's units: the reciprocal of less would not fit */
#define PRECISE (4 * SHORTEST)

static double halving_length(const struct fog *fog) {
    return M_LN2 / fog->density;
}

static double shortest_length(const struct fog *fog) {
    double half = fog->thickness > 0 ? fog->thickness / 2 : INFINITY;
    return fmin(fmin(halving_length(fog), half), fog->size > 0 ? fog->size : INFINITY);
}

/* In the author's units. Rays near the horizon run a long way to a layer, and through it. */
static double reach_of(const struct packer *packer) {
    const struct weather *weather = &packer->model->weather;
    double reach = weather->rainbow.distance + weather->rainbow.depth;
    for (unsigned i = 0; i < weather->fog_count; i++) {
        const struct fog *fog = &weather->fogs[i];
        vec3 center = vec_scale(place(&packer->space, fog->center), 1 / packer->space.scale);
        double layer = fog->thickness > 0 ? fabs(center.z) + fog->thickness : 0;
        reach = fmax(fmax(reach, 16 * halving_length(fog)), 64 * fmax(layer, fog->size));
        reach = fmax(reach, fog->size > 0 ? 8 * vec_largest(center) : 0);
    }
    return reach;
}

/* The ray that grazes a layer meets it near the horizon, so a layer gets all the reach that leaves
 * the weather's shortest length precise. */
static double zoom_of(const struct packer *packer) {
    const struct weather *weather = &packer->model->weather;
    double shortest = weather->rainbow.depth > 0 ? weather->rainbow.depth : INFINITY;
    bool layered = false;
    for (unsigned i = 0; i < weather->fog_count; i++) {
        const struct fog *fog = &weather->fogs[i];
        shortest = fmin(shortest, shortest_length(fog));
        layered |= fog->thickness > 0;
    }
    double needed = ceil(log2(reach_of(packer) * packer->space.scale / RQ_FAR));
    double precise = fmin(floor(log2(shortest * packer->space.scale / PRECISE)), MAX_ZOOM);
    return fmax(fmax(LEAST_ZOOM, needed), layered ? precise : 0);
}

static int32_t reciprocal(double numerator, double length) {
    return length > 0 ? to_whole(numerator / length) : 0;
}

/* Seen from afar, a layer of banks must still take several steps to cross. */
static uint8_t fineness_of(const struct packer *packer, const struct fog *fog) {
    if (fog->size == 0) {
        return 0;
    }
    double layers_away = 0;
    for (size_t i = 0; i < packer->camera_count && fog->thickness > 0; i++) {
        double away = fabs(packer->cameras[i].from.z - fog->center.z);
        layers_away = fmax(layers_away, away / fog->thickness);
    }
    return (uint8_t)fmin(ceil(log2(fmax(layers_away * 8, 16))) - RQ_LEAST_FINENESS,
                         RQ_FINENESS_MASK);
}

static rq_fog pack_fog(struct packer *packer, const struct fog *fog, double shrink) {
    double scale = packer->space.scale * shrink;
    double halving = halving_length(fog) * scale;
    double half = fog->thickness / 2 * scale;
    double size = fog->size * scale;
    if (shortest_length(fog) * scale < SHORTEST) {
        reject(packer, fog->line,
               "this range is more than fixed point can hold: beside the rest of the scene, a "
               "fog's size, its thickness and 1 / density must each be at least %.3g",
               2 * SHORTEST / scale);
    }
    double stride = size > 0 ? fmin(size / 6, half > 0 ? half / 4 : size) : halving / 2;
    rq_fog packed = {.center = to_point(vec_scale(place(&packer->space, fog->center), shrink)),
                     .half_thickness = to_whole(half),
                     .stride = to_whole(exp2(round(log2(stride)))),
                     .fineness = fineness_of(packer, fog),
                     .per_halving = reciprocal(0x1p40, halving),
                     .per_size = reciprocal(0x1p38, size),
                     .per_half = reciprocal(0x1p38, half),
                     .seed = rq_hash(fog->seed + 1),
                     .threshold = (int16_t)lround((0.5 - fog->cover) * RQ_ALL),
                     .shadow = to_share(fog->shadow)};
    to_levels(packer, fog->color, packed.color);
    to_levels(packer, fog->shade, packed.shade);
    if (traces_paths(packer)) {
        to_albedo(&default_material, vec_min(fog->color, vec(1, 1, 1)), packed.albedo);
    }
    return packed;
}

static rq_offset pack_rainbow(struct packer *packer, double shrink) {
    const struct rainbow *rainbow = &packer->model->weather.rainbow;
    if (packer->model->light_count == 0) {
        reject(packer, rainbow->line,
               "a rainbow stands opposite the first light, and there is none; add `light { "
               "direction = {0, 1, -0.2} }`");
        return 0;
    }
    double scale = packer->space.scale * shrink;
    rq_rainbow packed = {.near = to_whole(rainbow->distance * scale),
                         .depth = to_whole(fmax(rainbow->depth * scale, 1))};
    if (rainbow->distance == 0) {
        packed.near = to_whole(RQ_FAR * shrink);
    }
    packed.far = to_whole((double)packed.near + packed.depth);
    to_levels(packer, vec_scale(packer->model->lights->color, rainbow->strength), packed.color);
    tabulate_bows(&packed, rainbow->secondary);
    return bytes_add(&packer->data, &packed, sizeof packed);
}

static vec3 sunward_from(const struct light *sun, vec3 point) {
    return sun->distant ? sun->place : vec_unit(vec_subtract(sun->place, point));
}

/* Towards the first light. A bow stands around the shadow of the eye; without one, it is only banks
 * of fog that ask. */
static vec3 sunward(struct packer *packer) {
    const struct model *model = packer->model;
    const struct weather *weather = &model->weather;
    if (model->light_count == 0) {
        return vec(0, 0, 1);
    }
    if (weather->rainbow.strength == 0) {
        const struct fog *fog = weather->fogs;
        while (fog->size == 0 && fog + 1 < weather->fogs + weather->fog_count) {
            fog++;
        }
        return sunward_from(model->lights, fog->center);
    }
    vec3 way = sunward_from(model->lights, packer->cameras->from);
    for (size_t i = 1; i < packer->camera_count; i++) {
        vec3 other = sunward_from(model->lights, packer->cameras[i].from);
        if (vec_length(vec_subtract(way, other)) > radians(BOW_DEGREES_OFF)) {
            reject(packer, weather->rainbow.line, "the cameras see this bow in different places");
        }
    }
    return way;
}

void pack_weather(struct packer *packer) {
    const struct weather *weather = &packer->model->weather;
    bool rains = weather->rainbow.strength > 0;
    if (weather->fog_count == 0 && !rains) {
        return;
    }
    double zoom = zoom_of(packer);
    if (zoom > MAX_ZOOM) {
        reject(packer, weather->fog_count ? weather->fogs->line : weather->rainbow.line,
               "the weather's distances, or 1 / density, are millions of times the scene's; check "
               "their units");
        return;
    }
    rq_weather packed = {.sun = to_direction(sunward(packer)),
                         .zoom = (uint8_t)zoom,
                         .fog_count = (uint8_t)weather->fog_count};
    uint32_t start = bytes_add(&packer->data, &packed, sizeof packed);
    for (unsigned i = 0; i < weather->fog_count; i++) {
        rq_fog fog = pack_fog(packer, &weather->fogs[i], exp2(-zoom));
        bytes_add(&packer->data, &fog, sizeof fog);
        packer->needs.features |= RQ_FOG;
    }
    if (rains) {
        rq_offset rainbow = pack_rainbow(packer, exp2(-zoom));
        ((rq_weather *)bytes_at(&packer->data, start))->rainbow = rainbow;
        packer->needs.features |= RQ_RAINBOWS;
    }
}
