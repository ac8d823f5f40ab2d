#include "host/scene/formats/mesh/pbr.h"

#include "host/scene/model/build.h"

/* What is rougher hardly differs from a matt surface, which has no grain and costs a board less. */
#define ROUGHEST 0.85

const struct pbr default_pbr = {
    .color = {{1, 1, 1}},
    .uv_rows = {{{1, 0, 0}}, {{0, 1, 0}}},
    .opacity = 1,
    .roughness = 1,
    .ior = 1.5,
};

struct uv pbr_place(const struct pbr *pbr, struct uv in_file) {
    const double farthest = 16000; /* repeats, so that Q16 holds the span between any two */
    struct uv uv;
    for (size_t axis = 0; axis < 2; axis++) {
        const double place = vec_dot(pbr->uv_rows[axis], vec(in_file.at[0], in_file.at[1], 1));
        uv.at[axis] = isfinite(place) ? (float)fmin(fmax(place, -farthest), farthest) : 0;
    }
    return uv;
}

static double area_of(const struct mesh *mesh, const uint32_t corners[3]) {
    const vec3 first = mesh->points[corners[0]];
    return vec_length(vec_cross(vec_subtract(mesh->points[corners[1]], first),
                                vec_subtract(mesh->points[corners[2]], first))) /
           2;
}

/* Of an evenly spread sequence of places in a triangle (Roberts's R2): its corners' weights. */
static vec3 spread_weights(size_t index) {
    const double a = fmod(0.7548776662 * (double)index + 0.3, 1);
    const double b = fmod(0.5698402910 * (double)index + 0.3, 1);
    return a + b > 1 ? vec(1 - a, 1 - b, a + b - 1) : vec(a, b, 1 - a - b);
}

static struct uv uv_at(const struct mesh *mesh, const uint32_t corners[3], vec3 weights) {
    struct uv uv = {{0, 0}};
    for (size_t i = 0; mesh->uvs && i < 3; i++) {
        uv.at[0] += (float)weights.at[i] * mesh->uvs[corners[i]].at[0];
        uv.at[1] += (float)weights.at[i] * mesh->uvs[corners[i]].at[1];
    }
    return uv;
}

static vec3 color_at(const struct mesh *mesh, const uint32_t corners[3], vec3 weights) {
    vec3 shown = mesh->colors ? vec(0, 0, 0) : vec(1, 1, 1);
    for (size_t i = 0; mesh->colors && i < 3; i++) {
        shown = vec_advance(shown, rgba_shown(mesh->colors[corners[i]]), weights.at[i]);
    }
    return shown;
}

/* What a texture and a mesh's own colours leave of a colour, and of an emission. */
struct filters {
    vec3 color, glow;
};

/* Over the surface, and not over the image, of which a mesh may use only a corner. */
static struct filters mean_filters(struct model *model, const struct texture *texture,
                                   const struct mesh *mesh) {
    const size_t least_samples = 4096;
    const size_t each = 1 + least_samples / mesh->triangle_count;
    struct filters sum = {0};
    double total = 0;
    for (size_t i = 0; i < each * mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i / each];
        const vec3 weights = spread_weights(i);
        const struct uv uv = uv_at(mesh, corners, weights);
        const struct rgba texel =
            texture->color ? texture_at(texture, texture->color, uv) : RGBA_WHITE;
        const struct rgba glow =
            texture->glow ? texture_at(texture, texture->glow, uv) : RGBA_WHITE;
        const vec3 shown = vec_multiply(rgba_shown(texel), color_at(mesh, corners, weights));
        const double area = texel.at[ALPHA] < 255 * texture->cutoff ? 0 : area_of(mesh, corners);
        sum.color = vec_advance(sum.color, model_decode(model, shown), area);
        sum.glow = vec_advance(sum.glow, model_decode(model, rgba_shown(glow)), area);
        total += area;
    }
    const double scale = total > 0 ? 1 / total : 0;
    return (struct filters){vec_scale(sum.color, scale), vec_scale(sum.glow, scale)};
}

vec3 absorption_of(vec3 left, double distance) {
    const double darkest = 0.001;
    vec3 absorb;
    for (size_t channel = 0; channel < 3; channel++) {
        absorb.at[channel] = log(1 / fmax(left.at[channel], darkest)) / fmax(distance, 1e-15);
    }
    return absorb;
}

/* Of a ball with the mesh's area. */
static double diameter_of(const struct mesh *mesh) {
    double area = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        area += area_of(mesh, mesh->triangles[i]);
    }
    return sqrt(area / M_PI);
}

/* But for its colour and emission. */
static struct material choose_bsdf(const struct pbr *pbr) {
    struct material material = default_material;
    const bool is_metal = pbr->metallic >= 0.5;
    if (pbr->unlit) {
        material.bsdf = BSDF_LAMP;
    } else if (pbr_is_glass(pbr)) {
        material.bsdf = BSDF_GLASS;
        material.transmit = 1;
    } else if (pbr->opacity < 1) {
        material.diffuse = pbr->opacity;
        material.transmit = 1 - pbr->opacity;
    } else if (pbr->roughness < ROUGHEST) {
        material.bsdf = is_metal ? BSDF_METAL : BSDF_PLASTIC;
    }
    if (material.bsdf != BSDF_MIXED && material.bsdf != BSDF_LAMP) {
        material.roughness = pbr->roughness;
        material.ior = is_metal ? 1 : pbr->ior;
    }
    return material;
}

static void bound_coordinates(struct texture *texture, const struct mesh *mesh) {
    for (size_t i = 0; mesh->uvs && i < mesh->point_count; i++) {
        for (size_t way = 0; way < 2; way++) {
            const float place = mesh->uvs[i].at[way];
            texture->least.at[way] = i == 0 ? place : fminf(place, texture->least.at[way]);
            texture->most.at[way] = i == 0 ? place : fmaxf(place, texture->most.at[way]);
        }
    }
}

static const struct material *keep(struct model *model, const struct material *material) {
    return arena_copy(model->arena, material, 1, sizeof *material);
}

const struct material *pbr_material(struct model *model, const struct pbr *pbr,
                                    const struct mesh *mesh) {
    const bool varies = mesh->uvs || mesh->colors;
    const struct filters mean = varies ? mean_filters(model, &pbr->texture, mesh)
                                       : (struct filters){vec(1, 1, 1), vec(1, 1, 1)};
    const vec3 color = vec_multiply(pbr->color, mean.color);
    const vec3 emission = vec_multiply(pbr->emission, mean.glow);

    struct material matte = default_material;
    matte.paint.colors[0] = vec_min(vec_add(color, emission), vec(1, 1, 1));

    struct material uniform = choose_bsdf(pbr);
    uniform.paint.colors[0] = color;
    uniform.emit = emission;
    if (uniform.bsdf == BSDF_GLASS) {
        /* glTF tints light at the surface, and `glass` on its way through. */
        uniform.paint.colors[0] = vec(1, 1, 1);
        uniform.absorb = vec_add(pbr->absorb, absorption_of(color, diameter_of(mesh)));
    }
    if (uniform.bsdf != BSDF_MIXED || uniform.transmit > 0 || vec_largest(emission) > 0) {
        uniform.plainer = keep(model, &matte);
        model->has_plainer_materials = true;
    }
    const struct material *plain = keep(model, &uniform);
    if (!varies || uniform.bsdf == BSDF_GLASS) {
        return plain;
    }
    struct material painted = uniform;
    painted.paint.kind = PAINT_MESH;
    painted.paint.colors[0] = pbr->color;
    painted.paint.texture = pbr->texture;
    bound_coordinates(&painted.paint.texture, mesh);
    painted.emit = pbr->emission;
    painted.plainer = plain;
    model->has_plainer_materials = true;
    return keep(model, &painted);
}
