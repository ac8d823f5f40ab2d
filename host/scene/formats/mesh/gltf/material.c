#include "host/scene/formats/mesh/gltf/material.h"

#include <string.h>

#include "host/scene/model/build.h"

/* How screens show linear light, near enough. */
#define DISPLAY_GAMMA 2.2

static bool has_texture(struct item part) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(part.json, key, value) {
        if (strstr(key, "Texture")) {
            return true;
        }
    }
    return false;
}

static void omit_effects(struct gltf *gltf, struct item material, struct item base) {
    const json_t *roughness = json_object_get(base.json, "roughnessFactor");
    const char *alpha_mode = json_string_value(json_object_get(material.json, "alphaMode"));
    vec3 emission = vec(0, 0, 0);
    gltf_numbers(gltf, material, "emissiveFactor", emission.at, 3);
    if (has_texture(material) || has_texture(base)) {
        reader_omit(gltf->reader, OMIT_TEXTURES);
    }
    if (json_number_value(json_object_get(base.json, "metallicFactor")) > 0 ||
        (roughness && json_number_value(roughness) < 1) ||
        json_object_get(base.json, "specularFactor")) {
        reader_omit(gltf->reader, OMIT_GLOSS);
    }
    if (vec_largest(emission) > 0) {
        reader_omit(gltf->reader, OMIT_EMISSION);
    }
    if (alpha_mode && strcmp(alpha_mode, "OPAQUE") != 0) {
        reader_omit(gltf->reader, OMIT_TRANSPARENCY);
    }
}

static vec3 read_color(struct gltf *gltf, struct item base, const char *field) {
    vec3 color = vec(1, 1, 1);
    gltf_numbers(gltf, base, field, color.at, 3);
    return vec_min(vec_max(color, vec(0, 0, 0)), vec(1, 1, 1));
}

/* glTF 1 leaves shading to programs, which by custom show `diffuse` as it is. */
static vec3 read_version_1_color(struct gltf *gltf, struct item material) {
    const struct item common = gltf_extension(material, "KHR_materials_common");
    const struct item values = gltf_part(common.json ? common : material, "values");
    if (json_is_string(json_object_get(values.json, "diffuse"))) {
        reader_omit(gltf->reader, OMIT_TEXTURES);
        return vec(1, 1, 1);
    }
    return read_color(gltf, values, "diffuse");
}

/* As a screen would show it, for the file has linear light. */
static vec3 read_display_color(struct gltf *gltf, struct item material) {
    const struct item older = gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
    const struct item base = older.json ? older : gltf_part(material, "pbrMetallicRoughness");
    if (base.json && !json_is_object(base.json)) {
        gltf_fail(gltf, material, "its PBR values must be an object");
    }
    omit_effects(gltf, material, base);
    const vec3 linear = read_color(gltf, base, older.json ? "diffuseFactor" : "baseColorFactor");
    return vec_power(linear, 1 / DISPLAY_GAMMA);
}

uint32_t gltf_material(struct gltf *gltf, struct item primitive) {
    const struct item item = gltf_link(gltf, primitive, "material", "materials");
    size_t index = SOUP_NONE;
    if (item.json && !gltf_recall(item, &index)) {
        index = gltf->reader->soup.material_count;
        gltf_remember(item, index);
        vec3 shown = (gltf->is_version_1 ? read_version_1_color : read_display_color)(gltf, item);
        reader_add_material(gltf->reader)->paint.colors[0] =
            model_decode(gltf->reader->model, shown);
    }
    return (uint32_t)index;
}
