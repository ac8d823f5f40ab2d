/* Meshes from OBJ, STL, PLY and glTF files, and Bezier patches from .bpt files. */
#ifndef HOST_SCENE_FORMATS_MESH_MESH_FILE_H
#define HOST_SCENE_FORMATS_MESH_MESH_FILE_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

#define MESH_EXTENSIONS ".obj, .stl, .ply, .gltf, .glb or .bpt"

struct mesh_file {
    struct mesh whole;
    struct shape_list parts; /* the same as a mesh for each material; empty if the file has none */
    struct patches patches;  /* if there are any, `whole` is only some points on them */
};

bool is_mesh_path(const char *path);

/* The result lies in the model's arena, and has at least one triangle or patch. It has no more
 * than `most_triangles`, unless that is 0. */
struct mesh_file *mesh_file_read(struct model *model, const char *path, uint32_t most_triangles,
                                 struct error *error);

/* Makes the shape patches, a mesh or, if it has no material and the file has its own, a group of
 * them. */
void mesh_file_shape(const struct mesh_file *file, struct shape *shape);

#endif
