/* The transforms of glTF's nodes and joints, which may stretch, shear and mirror. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_AFFINE_H
#define HOST_SCENE_FORMATS_MESH_GLTF_AFFINE_H

#include "host/scene/model/vector.h"

/* The images of the three axes, and then of the origin. */
struct affine {
    vec3 columns[4];
};

#define AFFINE_IDENTITY ((struct affine){{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}, {{0, 0, 0}}}})

/* From a 4x4 matrix, column by column. */
struct affine affine_from_matrix(const double matrix[16]);

/* Scales, turns by a quaternion (x, y, z, w), then moves. */
struct affine affine_from_parts(vec3 translation, const double rotation[4], vec3 scale);

/* Does `inner`, then `outer`. */
struct affine affine_compose(const struct affine *outer, const struct affine *inner);

vec3 affine_point(const struct affine *affine, vec3 point);

/* The result has any length. */
vec3 affine_normal(const struct affine *affine, vec3 normal);

/* Negative for a mirror image. */
double affine_determinant(const struct affine *affine);

#endif
