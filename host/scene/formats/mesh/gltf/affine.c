#include "host/scene/formats/mesh/gltf/affine.h"

#include <stddef.h>

struct affine affine_from_matrix(const double matrix[16]) {
    struct affine affine;
    for (size_t i = 0; i < 4; i++) {
        affine.columns[i] = vec(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
    }
    return affine;
}

struct affine affine_from_parts(vec3 translation, const double rotation[4], vec3 scale) {
    const vec3 pivot = vec(rotation[0], rotation[1], rotation[2]);
    const double square = vec_dot(pivot, pivot) + rotation[3] * rotation[3];
    struct affine affine = AFFINE_IDENTITY;
    for (size_t i = 0; i < 3; i++) {
        /* Dividing by the square forgives a quaternion that was rounded. */
        const vec3 axis = affine.columns[i];
        const vec3 swing = vec_scale(vec_cross(pivot, axis), square > 0 ? 2 / square : 0);
        const vec3 turned = vec_add(vec_advance(axis, swing, rotation[3]), vec_cross(pivot, swing));
        affine.columns[i] = vec_scale(turned, scale.at[i]);
    }
    affine.columns[3] = translation;
    return affine;
}

static vec3 combine(const vec3 axes[3], vec3 amounts) {
    return vec_advance(vec_advance(vec_scale(axes[0], amounts.x), axes[1], amounts.y), axes[2],
                       amounts.z);
}

vec3 affine_point(const struct affine *affine, vec3 point) {
    return vec_add(affine->columns[3], combine(affine->columns, point));
}

struct affine affine_compose(const struct affine *outer, const struct affine *inner) {
    const vec3 *axes = outer->columns;
    return (struct affine){{combine(axes, inner->columns[0]), combine(axes, inner->columns[1]),
                            combine(axes, inner->columns[2]),
                            affine_point(outer, inner->columns[3])}};
}

double affine_determinant(const struct affine *affine) {
    return vec_dot(vec_cross(affine->columns[0], affine->columns[1]), affine->columns[2]);
}

/* The axes' cross products carry normals through a stretch, and need no inverse. */
vec3 affine_normal(const struct affine *affine, vec3 normal) {
    const vec3 *axes = affine->columns;
    const vec3 cofactors[3] = {vec_cross(axes[1], axes[2]), vec_cross(axes[2], axes[0]),
                               vec_cross(axes[0], axes[1])};
    return vec_scale(combine(cofactors, normal), affine_determinant(affine) < 0 ? -1 : 1);
}
