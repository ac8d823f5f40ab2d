#include "host/scene/formats/mesh/gltf/material.h"

#include "host/scene/formats/mesh/gltf/texture.h"
#include "host/scene/formats/mesh/images.h"
#include "host/scene/model/build.h"

/* As a screen would show it. What is brighter would cost every other light its precision. */
#define BRIGHTEST 15

static double read_share(struct item item, const char *field, double absent) {
    return fmin(fmax(gltf_number(item, field, absent), 0), 1);
}

static vec3 read_color(struct gltf *gltf, struct item item, const char *field, double absent) {
    vec3 color = vec(absent, absent, absent);
    gltf_numbers(gltf, item, field, color.at, 3);
    return vec_min(vec_max(color, vec(0, 0, 0)), vec(1, 1, 1));
}

/* From the file's linear light to the picture's, such that a screen shows both alike. */
static vec3 in_picture(struct gltf *gltf, vec3 linear) {
    const vec3 shown = vec_power(linear, 1 / DISPLAY_GAMMA);
    return model_decode(gltf->reader->model, vec_min(shown, vec(BRIGHTEST, BRIGHTEST, BRIGHTEST)));
}

static void read_texture(struct gltf *gltf, struct item use, struct pbr *pbr) {
    pbr->texture.color = gltf_image(gltf, use);
    if (pbr->texture.color) {
        gltf_lay_texture(gltf, use, pbr);
    }
}

/* glTF 1 leaves shading to programs, which by custom show `diffuse` as it is. */
static void read_version_1(struct gltf *gltf, struct item material, struct pbr *pbr) {
    const struct item common = gltf_extension(material, "KHR_materials_common");
    const struct item values = gltf_part(common.json ? common : material, "values");
    const struct item diffuse = gltf_part(values, "diffuse");
    if (json_is_string(diffuse.json)) {
        read_texture(gltf, diffuse, pbr);
    } else {
        pbr->color = model_decode(gltf->reader->model, read_color(gltf, values, "diffuse", 1));
    }
}

static void read_alpha(struct gltf *gltf, struct item material, double alpha, struct pbr *pbr) {
    struct texture *texture = &pbr->texture;
    if (gltf_says(material, "alphaMode", "BLEND")) {
        pbr->opacity = alpha;
        if (texture->color) {
            reader_cut_out(gltf->reader, texture);
        }
    } else if (gltf_says(material, "alphaMode", "MASK")) {
        const double cutoff = gltf_number(material, "alphaCutoff", 0.5);
        if (alpha < cutoff) {
            pbr->opacity = 0;
        } else if (cutoff > 0 && texture->color &&
                   alpha_share(texture->color, 0, cutoff / alpha) > 0) {
            texture->cutoff = cutoff / alpha;
        }
    }
}

static void read_base(struct gltf *gltf, struct item material, struct item base, const char *factor,
                      const char *texture, struct pbr *pbr) {
    pbr->color = in_picture(gltf, read_color(gltf, base, factor, 1));
    read_texture(gltf, gltf_part(base, texture), pbr);
    const json_t *alpha = json_array_get(json_object_get(base.json, factor), ALPHA);
    read_alpha(gltf, material, alpha ? fmin(fmax(json_number_value(alpha), 0), 1) : 1, pbr);
}

/* Of a map that is not drawn. */
static vec3 mean_of_map(struct gltf *gltf, struct item from, const char *field) {
    const struct item use = gltf_part(from, field);
    if (use.json) {
        reader_omit(gltf->reader, "the detail of `%s` (its mean is used)", field);
    }
    return gltf_texture_mean(gltf, use);
}

static void read_metallic_roughness(struct gltf *gltf, struct item material, struct pbr *pbr) {
    const struct item base = gltf_part(material, "pbrMetallicRoughness");
    if (base.json && !json_is_object(base.json)) {
        gltf_fail(gltf, material, "its PBR values must be an object");
    }
    read_base(gltf, material, base, "baseColorFactor", "baseColorTexture", pbr);
    const vec3 map = mean_of_map(gltf, base, "metallicRoughnessTexture");
    pbr->roughness = read_share(base, "roughnessFactor", 1) * map.y;
    pbr->metallic = read_share(base, "metallicFactor", 1) * map.z;
}

/* Only its diffuse part is drawn. */
static void read_specular_glossiness(struct gltf *gltf, struct item material, struct item base,
                                     struct pbr *pbr) {
    read_base(gltf, material, base, "diffuseFactor", "diffuseTexture", pbr);
    if (vec_largest(read_color(gltf, base, "specularFactor", 1)) > 0) {
        reader_omit(gltf->reader, "specular colours");
    }
}

static bool lie_alike(const struct pbr *a, const struct pbr *b) {
    bool alike = a->uv_set == b->uv_set;
    for (size_t axis = 0; axis < 2; axis++) {
        alike &= vec_largest(vec_subtract(a->uv_rows[axis], b->uv_rows[axis])) == 0;
    }
    return alike;
}

/* A mesh keeps one set of coordinates, which both textures must share. */
static void read_emission(struct gltf *gltf, struct item material, struct pbr *pbr) {
    const struct item strength = gltf_extension(material, "KHR_materials_emissive_strength");
    const vec3 linear = vec_scale(read_color(gltf, material, "emissiveFactor", 0),
                                  fmax(gltf_number(strength, "emissiveStrength", 1), 0));
    pbr->emission = in_picture(gltf, linear);
    const struct item use = gltf_part(material, "emissiveTexture");
    struct pbr glowing = *pbr;
    glowing.texture.glow = vec_largest(linear) > 0 ? gltf_image(gltf, use) : NULL;
    if (!glowing.texture.glow) {
        return;
    }
    gltf_lay_texture(gltf, use, &glowing);
    if (!pbr->texture.color) {
        *pbr = glowing;
    } else if (lie_alike(pbr, &glowing)) {
        pbr->texture.glow = glowing.texture.glow;
    } else {
        const vec3 shown = mean_of_map(gltf, material, "emissiveTexture");
        pbr->emission = vec_multiply(pbr->emission, model_decode(gltf->reader->model, shown));
    }
}

static void read_glass(struct gltf *gltf, struct item material, struct pbr *pbr) {
    const struct item transmission = gltf_extension(material, "KHR_materials_transmission");
    pbr->transmission = read_share(transmission, "transmissionFactor", 0) *
                        mean_of_map(gltf, transmission, "transmissionTexture").x;
    const double ior = gltf_number(gltf_extension(material, "KHR_materials_ior"), "ior", pbr->ior);
    pbr->ior = fmin(fmax(ior, 1), MODEL_MAX_IOR);

    if (pbr_is_glass(pbr) && pbr_is_textured(pbr)) {
        reader_omit(gltf->reader, "the detail of textures on glass (their mean is used)");
    }

    const struct item volume = gltf_extension(material, "KHR_materials_volume");
    const double distance = gltf_number(volume, "attenuationDistance", 0);
    const vec3 left = in_picture(gltf, read_color(gltf, volume, "attenuationColor", 1));
    pbr->absorb = distance > 0 ? absorption_of(left, distance) : vec(0, 0, 0);
}

static void read_version_2(struct gltf *gltf, struct item material, struct pbr *pbr) {
    const struct item older = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    if (older.json) {
        read_specular_glossiness(gltf, material, older, pbr);
    } else {
        read_metallic_roughness(gltf, material, pbr);
    }
    /* Some exporters give an unlit material's colour as its emission, over black. */
    pbr->unlit =
        gltf_extension(material, "KHR_materials_unlit").json && vec_largest(pbr->color) > 0;
    if (!pbr->unlit) {
        read_emission(gltf, material, pbr);
        read_glass(gltf, material, pbr);
    }
    if (gltf_part(material, "normalTexture").json) {
        reader_omit(gltf->reader, OMIT_BUMPS);
    }
    if (gltf_part(material, "occlusionTexture").json) {
        reader_omit(gltf->reader, "maps of occlusion");
    }
}

uint32_t gltf_material(struct gltf *gltf, struct item primitive) {
    const struct item item = gltf_link(gltf, primitive, "material", "materials");
    size_t index = SOUP_NONE;
    if (item.json && !gltf_recall(item, &index)) {
        struct pbr pbr = default_pbr;
        (gltf->is_version_1 ? read_version_1 : read_version_2)(gltf, item, &pbr);
        index = reader_add_material(gltf->reader, &pbr);
        gltf_remember(item, index);
    }
    return (uint32_t)index;
}
