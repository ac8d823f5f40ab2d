#include "host/scene/formats/mesh/gltf/primitive.h"

#include <stdio.h>
#include <stdlib.h>

#include "host/base/memory.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/mesh/gltf/accessor.h"
#include "host/scene/formats/mesh/gltf/draco.h"
#include "host/scene/formats/mesh/gltf/material.h"
#include "host/scene/model/build.h"

/* OpenGL's numbers. Those below are points and lines. */
enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6
};

#define OMIT_INCOMPLETE "triangles whose vertices are missing"

struct morph_target {
    double weight;
    struct accessor positions, normals;
};

/* Four joints for each vertex. */
struct influences {
    struct accessor joints, weights;
};

struct primitive {
    struct gltf *gltf;
    struct item item;
    const struct pose *pose;
    struct item compression;
    struct draco_mesh *decoded; /* or NULL */
    struct accessor indices, positions, normals, uvs, colors;
    bool heeds_alpha;
    struct morph_target *targets;
    struct influences *influences;
    size_t target_count, influence_count;
};

static void use_decoded(struct accessor *accessor, struct draco_array array) {
    const struct scalar_type type = {SCALAR_FLOAT, sizeof(double),
                                     __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    accessor->dense =
        (struct strided){(const char *)array.numbers, accessor->width * sizeof(double), type};
    accessor->count = array.count;
}

static struct accessor open_attribute(struct primitive *primitive, const char *name, size_t width) {
    struct gltf *gltf = primitive->gltf;
    struct accessor accessor =
        accessor_open(gltf, gltf_part(primitive->item, "attributes"), name, width);
    const struct item ids = gltf_part(primitive->compression, "attributes");
    if (accessor.item.json && primitive->decoded && json_object_get(ids.json, name)) {
        use_decoded(&accessor,
                    draco_attribute(primitive->decoded, gltf_whole(gltf, ids, name, 0), width));
        if (!accessor.dense.bytes) {
            gltf_fail(gltf, primitive->item, "its Draco data has no %s", name);
        }
    }
    return accessor;
}

static void open_indices(struct primitive *primitive) {
    struct gltf *gltf = primitive->gltf;
    primitive->indices = accessor_open(gltf, primitive->item, "indices", 1);
    primitive->compression = gltf_extension(primitive->item, "KHR_draco_mesh_compression");
    if (!primitive->compression.json) {
        return;
    }
    size_t stride = 0;
    const struct span bytes = gltf_view(gltf, primitive->compression, &stride);
    primitive->decoded = draco_decode(bytes.bytes, bytes.size);
    if (primitive->decoded) {
        primitive->indices = (struct accessor){.item = primitive->item, .width = 1};
        use_decoded(&primitive->indices, draco_indices(primitive->decoded));
    } else {
        gltf_fail(gltf, primitive->item, "its Draco data is damaged");
    }
}

static void open_morph_targets(struct primitive *primitive) {
    struct gltf *gltf = primitive->gltf;
    struct item target = primitive->item;
    size_t index = 0;
    const json_t *targets = gltf_list(gltf, primitive->item, "targets");
    json_array_foreach(targets, index, target.json) {
        const double weight =
            json_number_value(json_array_get(primitive->pose->morph_weights, index));
        if (weight != 0) {
            *APPEND(primitive->targets, primitive->target_count) =
                (struct morph_target){weight, accessor_open(gltf, target, "POSITION", 3),
                                      accessor_open(gltf, target, "NORMAL", 3)};
        }
    }
}

static void open_influences(struct primitive *primitive) {
    while (primitive->pose->joint_count > 0) {
        char joints[32], weights[32];
        snprintf(joints, sizeof joints, "JOINTS_%zu", primitive->influence_count);
        snprintf(weights, sizeof weights, "WEIGHTS_%zu", primitive->influence_count);
        const struct influences set = {open_attribute(primitive, joints, 4),
                                       open_attribute(primitive, weights, 4)};
        if (!set.joints.item.json) {
            return;
        }
        *APPEND(primitive->influences, primitive->influence_count) = set;
    }
}

/* Only the coordinates that its material uses, and colours with or without alpha. */
static void open_paint(struct primitive *primitive, const struct pbr *material) {
    struct gltf *gltf = primitive->gltf;
    if (pbr_is_textured(material)) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%u", material->uv_set);
        primitive->uvs = open_attribute(primitive, name, 2);
    }
    const struct item colors =
        gltf_link(gltf, gltf_part(primitive->item, "attributes"), "COLOR_0", "accessors");
    primitive->colors =
        open_attribute(primitive, "COLOR_0", gltf_says(colors, "type", "VEC4") ? 4 : 3);
    const struct item item = gltf_link(gltf, primitive->item, "material", "materials");
    primitive->heeds_alpha =
        gltf_says(item, "alphaMode", "MASK") || gltf_says(item, "alphaMode", "BLEND");
}

static vec3 vector_at(const struct accessor *accessor, size_t index) {
    vec3 vector = vec(0, 0, 0);
    accessor_get(accessor, index, vector.at);
    return vector;
}

/* Linear blend skinning. Weights should add up to 1, but rounded ones do not. */
static struct affine place_of(const struct primitive *primitive, size_t vertex) {
    const struct pose *pose = primitive->pose;
    struct affine blend = {0};
    double total = 0;
    for (size_t set = 0; set < primitive->influence_count; set++) {
        double joints[4] = {0}, weights[4] = {0};
        accessor_get(&primitive->influences[set].joints, vertex, joints);
        accessor_get(&primitive->influences[set].weights, vertex, weights);
        for (size_t i = 0; i < 4; i++) {
            if (joints[i] >= 0 && joints[i] < (double)pose->joint_count) {
                const vec3 *columns = pose->joints[(size_t)joints[i]].columns;
                for (size_t k = 0; k < 4; k++) {
                    blend.columns[k] = vec_advance(blend.columns[k], columns[k], weights[i]);
                }
                total += weights[i];
            } else if (weights[i] != 0) {
                reader_omit(primitive->gltf->reader, "weights of joints that the skin lacks");
            }
        }
    }
    for (size_t k = 0; total > 0 && k < 4; k++) {
        blend.columns[k] = vec_scale(blend.columns[k], 1 / total);
    }
    return total > 0 ? blend : pose->place;
}

static bool paint_corner(const struct primitive *primitive, size_t vertex, struct corner *corner) {
    struct mesh_reader *reader = primitive->gltf->reader;
    const bool has_uv = vertex < primitive->uvs.count, has_color = vertex < primitive->colors.count;
    corner->uv = has_uv ? (uint32_t)reader->soup.uv_count : SOUP_NONE;
    corner->color = has_color ? (uint32_t)reader->soup.color_count : SOUP_NONE;
    const vec3 uv = vector_at(&primitive->uvs, vertex);
    double light[4] = {1, 1, 1, 1};
    accessor_get(&primitive->colors, vertex, light);
    if (primitive->heeds_alpha && light[ALPHA] < 1) {
        reader_omit(reader, "the alpha of vertices");
    }
    const vec3 color = vec_max(vec(light[0], light[1], light[2]), vec(0, 0, 0));
    return (!has_uv || reader_add_uv(reader, uv.x, uv.y)) &&
           (!has_color || reader_add_color(reader, vec_power(color, 1 / DISPLAY_GAMMA)));
}

/* Each corner gets a point of its own, so vertices that no triangle uses cost nothing. */
static bool add_corner(const struct primitive *primitive, size_t vertex) {
    struct mesh_reader *reader = primitive->gltf->reader;
    vec3 point = vector_at(&primitive->positions, vertex);
    vec3 normal = vector_at(&primitive->normals, vertex);
    for (size_t i = 0; i < primitive->target_count; i++) {
        const struct morph_target *target = &primitive->targets[i];
        point = vec_advance(point, vector_at(&target->positions, vertex), target->weight);
        normal = vec_advance(normal, vector_at(&target->normals, vertex), target->weight);
    }
    const struct affine place = place_of(primitive, vertex);
    const bool has_normal = vertex < primitive->normals.count;
    struct corner corner = {.point = (uint32_t)reader->soup.point_count,
                            .normal = has_normal ? (uint32_t)reader->soup.normal_count : SOUP_NONE};
    const bool painted = paint_corner(primitive, vertex, &corner);
    reader_add_corner(reader, corner);
    return painted && reader_add_point(reader, affine_point(&place, point)) &&
           (!has_normal || reader_add_normal(reader, affine_normal(&place, normal)));
}

/* `places` are in the list of indices or, without one, of vertices. */
static bool add_triangle(const struct primitive *primitive, const size_t places[3],
                         uint32_t material) {
    struct mesh_reader *reader = primitive->gltf->reader;
    size_t vertices[3];
    for (size_t i = 0; i < 3; i++) {
        double vertex = (double)places[i];
        accessor_get(&primitive->indices, places[i], &vertex);
        if (!(vertex >= 0 && vertex < (double)primitive->positions.count)) {
            reader_omit(reader, OMIT_INCOMPLETE);
            return true;
        }
        vertices[i] = (size_t)vertex;
    }
    const bool mirrored = affine_determinant(&primitive->pose->place) < 0;
    return add_corner(primitive, vertices[0]) && add_corner(primitive, vertices[1 + mirrored]) &&
           add_corner(primitive, vertices[2 - mirrored]) && reader_end_face(reader, 3, material);
}

static bool add_triangles(const struct primitive *primitive, size_t mode, uint32_t material) {
    struct mesh_reader *reader = primitive->gltf->reader;
    const size_t count =
        primitive->indices.item.json ? primitive->indices.count : primitive->positions.count;
    const size_t step = mode == MODE_TRIANGLES ? 3 : 1;
    if (count / step > READ_MAX_TRIANGLES + 2) {
        return reader_refuse_size(reader);
    }
    if (count % step != 0 || primitive->positions.count == 0) {
        reader_omit(reader, OMIT_INCOMPLETE);
    }
    for (size_t i = 0; i + 2 < count; i += step) {
        const size_t odd = mode == MODE_STRIP ? i % 2 : 0;
        const size_t places[3] = {mode == MODE_FAN ? 0 : i, i + 1 + odd, i + 2 - odd};
        if (!add_triangle(primitive, places, material)) {
            return false;
        }
    }
    return true;
}

void gltf_add_primitive(struct gltf *gltf, struct item primitive, const struct pose *pose) {
    const size_t mode = gltf_whole(gltf, primitive, "mode", MODE_TRIANGLES);
    if (mode < MODE_TRIANGLES || mode > MODE_FAN) {
        reader_omit(gltf->reader, OMIT_LINES);
        return;
    }
    const uint32_t material = gltf_material(gltf, primitive);
    const struct pbr *pbr =
        material == SOUP_NONE ? &default_pbr : &gltf->reader->soup.materials[material];
    if (pbr->opacity == 0) {
        reader_omit(gltf->reader, "parts that are wholly transparent");
        return;
    }
    struct primitive opened = {.gltf = gltf, .item = primitive, .pose = pose};
    open_indices(&opened);
    opened.positions = open_attribute(&opened, "POSITION", 3);
    opened.normals = open_attribute(&opened, "NORMAL", 3);
    open_morph_targets(&opened);
    open_influences(&opened);
    open_paint(&opened, pbr);
    gltf->failed =
        gltf->failed || !add_triangles(&opened, opened.decoded ? MODE_TRIANGLES : mode, material);
    free(opened.influences);
    free(opened.targets);
    draco_free(opened.decoded);
}
