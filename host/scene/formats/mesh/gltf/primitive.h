/* The triangles of one of a mesh's primitives, in the pose that its node gives it. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_PRIMITIVE_H
#define HOST_SCENE_FORMATS_MESH_GLTF_PRIMITIVE_H

#include "host/scene/formats/mesh/gltf/affine.h"
#include "host/scene/formats/mesh/gltf/document.h"

struct pose {
    const json_t *morph_weights; /* a list, or NULL */
    const struct affine *joints; /* each takes a vertex straight to the world */
    size_t joint_count;
    struct affine place; /* of a vertex that no joint moves */
};

void gltf_add_primitive(struct gltf *gltf, struct item primitive, const struct pose *pose);

#endif
