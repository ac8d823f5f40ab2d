/* Packs materials, and tabulates their powers so that a board needs none. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "host/scene/pack/packer.h"

#define MAX_SHARE 4.0
#define SMOOTHEST 0.04 /* roughness; less would blur by under a fifth of a degree */
#define FAINTEST_HIGHLIGHT (1.0 / 2048)

void to_levels(const struct packer *packer, vec3 color, rq_level levels[3]) {
    for (int channel = 0; channel < 3; channel++) {
        levels[channel] =
            (rq_level)lround(fmin(color.at[channel] * packer->brightness, UINT16_MAX));
    }
}

int8_t exponent_for(const struct packer *packer, vec3 color, double most) {
    return (int8_t)fmax(-60, fmin(ceil(log2(vec_largest(color) * packer->brightness / most)), 60));
}

void to_albedo(const struct material *material, vec3 color, rq_share shares[3]) {
    for (int channel = 0; channel < 3; channel++) {
        double whole = material->bsdf == BSDF_LAMP ? emission_of(material).at[channel] : 1;
        shares[channel] = whole > 0 ? to_share(material->diffuse * color.at[channel] / whole) : 0;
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

static double alpha_of(const struct material *material) {
    return material->roughness < SMOOTHEST ? 0 : material->roughness * material->roughness;
}

/* The material in the terms of the scene's method. Paths have no use for Phong's highlight, and the
 * classic method has no microfacets: it takes the cones and the highlight that are most like them.
 */
static struct material for_method(const struct packer *packer, struct material material) {
    double alpha = alpha_of(&material);
    if (traces_paths(packer)) {
        material.specular = 0;
    } else if (alpha > 0) {
        double square_on =
            material.bsdf == BSDF_METAL ? 1 : pow((material.ior - 1) / (material.ior + 1), 2);
        material.gloss = fmin(2 * M_SQRT2 * atan(alpha) * 180 / M_PI, 90);
        material.frost = fmin(material.gloss * fabs(1 - 1 / material.ior) / 2, 90);
        material.specular = fmin(square_on / (4 * alpha * alpha), MAX_SHARE);
        material.shine = fmax(1 / (2 * alpha * alpha), 1);
    }
    return material;
}

/* What a board needs for a material's optics; 0 if it has none. */
static uint64_t features_of(const struct packer *packer, const struct material *material) {
    uint64_t classic =
        (material->transmit > 0 ? RQ_GLASS : 0) |
        (vec_largest(material->emit) > 0 || vec_largest(material->absorb) > 0 ? RQ_GLOW : 0) |
        (material->bsdf != BSDF_MIXED ? RQ_FRESNEL | RQ_GLOW : 0);
    uint64_t paths = (classic ? RQ_PATHS : 0) | (alpha_of(material) > 0 ? RQ_MICROFACETS : 0);
    return (traces_paths(packer) ? paths : classic) |
           (material->gloss > 0 || material->frost > 0 ? RQ_BLUR : 0) |
           (material->bump > 0 ? RQ_BUMPS : 0);
}

/* For paths it has an exponent of its own, so that a bright lamp costs no other source its bits. */
static void pack_emission(struct packer *packer, const struct material *material,
                          rq_optics *optics) {
    vec3 emission = emission_of(material);
    if (traces_paths(packer) && vec_largest(emission) > 0) {
        optics->emit_exponent = exponent_for(packer, emission, UINT16_MAX);
    }
    to_levels(packer, vec_scale(emission, ldexp(1, -optics->emit_exponent)), optics->emit);
    optics->emit_profile = material->emit_profile_count ? pack_emit_profile(packer, material) : 0;
}

uint32_t pack_optics(struct packer *packer, const struct item *item,
                     const struct transform *space) {
    static const uint8_t bsdfs[] = {[BSDF_MIXED] = RQ_BSDF_MIXED,
                                    [BSDF_METAL] = RQ_BSDF_METAL,
                                    [BSDF_GLASS] = RQ_BSDF_GLASS,
                                    [BSDF_PLASTIC] = RQ_BSDF_PLASTIC,
                                    [BSDF_LAMP] = RQ_BSDF_LAMP};
    const struct material restated = for_method(packer, *item->material);
    const struct material *material = &restated;
    uint64_t features = features_of(packer, material);
    if (features == 0) {
        return 0;
    }
    if (material->transmit > 0 && fmax(material->ior, 1 / material->ior) > MODEL_MAX_IOR) {
        reject(packer, item->shape->line, "this shape's ior is %g, but must be from 1/%g to %g",
               material->ior, MODEL_MAX_IOR, MODEL_MAX_IOR);
    }
    packer->needs.features |= features;
    packer->forks_twice |=
        material->bsdf == BSDF_MIXED && material->transmit > 0 && material->diffuse > 0;
    rq_optics optics = {.bend = {to_unit(1 / material->ior / 8), to_unit(material->ior / 8)},
                        .gloss = to_unit(1 - cos(radians(material->gloss))),
                        .frost = to_unit(1 - cos(radians(material->frost))),
                        .bsdf = bsdfs[material->bsdf]};
    if (features & RQ_MICROFACETS) {
        optics.alpha = to_unit(alpha_of(material));
    }
    for (int channel = 0; channel < 3; channel++) {
        if (material->absorb.at[channel] > 0) {
            double halving = M_LN2 / material->absorb.at[channel] * packer->space.scale;
            /* Beyond what a length holds, a body could take under a third; call it that clear. */
            optics.halving[channel] = halving < INT32_MAX ? to_whole(fmax(halving, 1)) : 0;
        }
    }
    pack_emission(packer, material, &optics);
    optics.bumps = material->bump > 0 ? pack_bumps(packer, material, item, space) : 0;
    return bytes_share(&packer->data, &optics, sizeof optics);
}

static uint16_t add_material(struct packer *packer, const struct item *item,
                             const struct transform *space) {
    const struct material restated = for_method(packer, *item->material);
    const struct material *material = &restated;
    const struct paint *paint = &material->paint;
    vec3 color = paint->kind == PAINT_IMAGE ? vec(1, 1, 1) : paint->colors[0];
    double diffuse = material->diffuse * fmax(vec_largest(color), vec_largest(paint->colors[1]));
    if (material->bsdf != BSDF_LAMP &&
        fmax(fmax(diffuse, material->specular), fmax(material->reflect, material->transmit)) >
            MAX_SHARE) {
        reject(packer, item->shape->line,
               "this shape's material passes on more than %g times the light that it gets; colours "
               "run from 0 to 1, not to 255",
               MAX_SHARE);
    }
    rq_material packed = {.specular = to_share(material->specular),
                          .reflect = to_share(material->reflect),
                          .transmit = to_share(material->transmit),
                          .optics = pack_optics(packer, item, space)};
    to_albedo(material, color, packed.color);
    if (packed.specular) {
        packed.highlight = pack_phong_highlight(packer, material->shine);
    } else {
        packed.lamp = item->lamp;
    }
    packed.pattern = paint->kind != PAINT_PLAIN ? pack_paint(packer, material, item, space) : 0;

    /* One that firmware may recolour is shared with no other. */
    bool named = heeds_names(packer) && material->name;
    uint32_t offset = named || item->name ? bytes_add(&packer->materials, &packed, sizeof packed)
                                          : bytes_share(&packer->materials, &packed, sizeof packed);
    size_t index = offset / sizeof packed;
    if (named) {
        name_material(packer, item, (uint16_t)index);
    }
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
    if (item->lamp || (item->name && !material->name) ||
        (patterned && (item->body || item->shape->kind != SHAPE_MESH))) {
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
