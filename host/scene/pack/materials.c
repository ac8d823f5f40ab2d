/* Packs materials, and tabulates their powers so that a board needs none. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "host/scene/pack/packer.h"

#define MAX_SHARE 4.0
#define MAX_IOR 15.0
#define FAINTEST_HIGHLIGHT (1.0 / 2048)

void to_levels(const struct packer *packer, vec3 color, rq_level levels[3]) {
    for (int channel = 0; channel < 3; channel++) {
        levels[channel] =
            (rq_level)lround(fmin(color.at[channel] * packer->brightness, UINT16_MAX));
    }
}

uint32_t pack_curve(struct packer *packer, const rq_curve *curve) {
    return bytes_share(&packer->data, curve, sizeof *curve);
}

rq_curve power_curve(double exponent) {
    rq_curve curve = {0};
    for (int i = 0; i <= RQ_CURVE_STEPS; i++) {
        curve.point[i] = to_share(pow((double)i / RQ_CURVE_STEPS, exponent));
    }
    return curve;
}

static uint32_t pack_phong_highlight(struct packer *packer, double shine) {
    double reach = shine > 0 ? fmax(1 - pow(FAINTEST_HIGHLIGHT, 1 / shine), 0x1p-22) : 1;
    rq_phong highlight = {.reach = to_unit(reach)};
    highlight.shift = (uint8_t)(31 - ilogb(highlight.reach));
    highlight.stretch = (uint16_t)(0x1p31 / (ldexp(highlight.reach, highlight.shift - 16) + 1));
    for (int i = 0; i < RQ_CURVE_STEPS; i++) {
        highlight.root.point[i] = to_share(pow(1 - reach * i / RQ_CURVE_STEPS, shine / 2));
    }
    highlight.root.point[RQ_CURVE_STEPS] = to_share(pow(0, shine));
    return bytes_share(&packer->data, &highlight, sizeof highlight);
}

static uint32_t pack_emit_profile(struct packer *packer, const struct material *material) {
    rq_curve curve = {0};
    double steps = (double)material->emit_profile_count - 1;
    for (int i = 0; i <= RQ_CURVE_STEPS; i++) {
        double root = (double)i / RQ_CURVE_STEPS;
        double at = acos(1 - root * root) / (M_PI / 2) * steps;
        double below = fmin(floor(at), steps - 1);
        const double *pair = &material->emit_profile[(size_t)below];
        curve.point[i] = to_share(pair[0] + (pair[1] - pair[0]) * (at - below));
    }
    return pack_curve(packer, &curve);
}

static uint32_t pack_optics(struct packer *packer, const struct material *material,
                            const struct item *item, const struct transform *space) {
    uint64_t features =
        (material->transmit > 0 ? RQ_GLASS : 0) |
        (material->gloss > 0 || material->frost > 0 ? RQ_BLUR : 0) |
        (vec_largest(material->emit) > 0 || vec_largest(material->absorb) > 0 ? RQ_GLOW : 0) |
        (material->bump > 0 ? RQ_BUMPS : 0);
    if (features == 0) {
        return 0;
    }
    if (material->transmit > 0 && fmax(material->ior, 1 / material->ior) > MAX_IOR) {
        reject(packer, item->shape->line, "this shape's ior is %g, but must be from 1/%g to %g",
               material->ior, MAX_IOR, MAX_IOR);
    }
    packer->needs.features |= features;
    packer->forks_twice |= material->transmit > 0 && material->diffuse > 0;
    rq_optics optics = {.bend = {to_unit(1 / material->ior / 8), to_unit(material->ior / 8)},
                        .gloss = to_unit(1 - cos(radians(material->gloss))),
                        .frost = to_unit(1 - cos(radians(material->frost)))};
    for (int channel = 0; channel < 3; channel++) {
        if (material->absorb.at[channel] > 0) {
            double halving = M_LN2 / material->absorb.at[channel] * packer->space.scale;
            /* Beyond what a length holds, a body could take under a third; call it that clear. */
            optics.halving[channel] = halving < INT32_MAX ? to_whole(fmax(halving, 1)) : 0;
        }
    }
    to_levels(packer, material->emit, optics.emit);
    optics.emit_profile = material->emit_profile_count ? pack_emit_profile(packer, material) : 0;
    optics.bumps = material->bump > 0 ? pack_bumps(packer, material, item, space) : 0;
    return bytes_share(&packer->data, &optics, sizeof optics);
}

static uint16_t add_material(struct packer *packer, const struct item *item,
                             const struct transform *space) {
    const struct material *material = item->material;
    const struct paint *paint = &material->paint;
    vec3 color = paint->kind == PAINT_IMAGE ? vec(1, 1, 1) : paint->colors[0];
    double diffuse = material->diffuse * fmax(vec_largest(color), vec_largest(paint->colors[1]));
    if (fmax(fmax(diffuse, material->specular), fmax(material->reflect, material->transmit)) >
        MAX_SHARE) {
        reject(packer, item->shape->line,
               "this shape's material passes on more than %g times the light that it gets; colours "
               "run from 0 to 1, not to 255",
               MAX_SHARE);
    }
    rq_material packed = {.specular = to_share(material->specular),
                          .reflect = to_share(material->reflect),
                          .transmit = to_share(material->transmit),
                          .optics = pack_optics(packer, material, item, space)};
    for (int channel = 0; channel < 3; channel++) {
        packed.color[channel] = to_share(material->diffuse * color.at[channel]);
    }
    packed.highlight = packed.specular ? pack_phong_highlight(packer, material->shine) : 0;
    packed.pattern = paint->kind != PAINT_PLAIN ? pack_paint(packer, material, item, space) : 0;

    size_t index = bytes_share(&packer->materials, &packed, sizeof packed) / sizeof packed;
    if (index >= RQ_INHERIT) {
        reject(packer, item->shape->line,
               "a scene may have at most %u different materials, and each shape with a pattern "
               "counts as one",
               RQ_INHERIT);
    }
    return (uint16_t)index;
}

bool is_patterned(const struct material *material) {
    return material->paint.kind != PAINT_PLAIN || material->bump > 0;
}

struct known_material {
    const void *key[3]; /* the material and, if it has a pattern, where that is laid */
    uint16_t index;
};

static int compare_known(const void *a, const void *b) {
    return memcmp(a, b, sizeof((struct known_material *)NULL)->key);
}

uint16_t pack_material(struct site *site, const struct item *item, const struct transform *space) {
    struct packer *packer = site->packer;
    const struct material *material = item->material;
    if (!material) {
        return RQ_INHERIT;
    }
    bool patterned = is_patterned(material);
    if (patterned && (item->body || item->shape->kind != SHAPE_MESH)) {
        return add_material(packer, item, space);
    }
    struct known_material sought = {
        {material, patterned ? item->shape : NULL, patterned ? item->transform : NULL}, 0};
    struct known_material **found = tfind(&sought, &packer->material_index, compare_known);
    if (found) {
        return (*found)->index;
    }
    struct known_material *known = allocate(1, sizeof *known);
    *known = sought;
    known->index = add_material(packer, item, space);
    tsearch(known, &packer->material_index, compare_known);
    return known->index;
}

void free_materials(struct packer *packer) {
    tdestroy(packer->material_index, free);
    bytes_free(&packer->materials);
}
