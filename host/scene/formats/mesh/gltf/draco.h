/* Google's Draco, which decodes KHR_draco_mesh_compression, and has only a C++ interface. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_DRACO_H
#define HOST_SCENE_FORMATS_MESH_GLTF_DRACO_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct draco_mesh;

/* `count` elements, which belong to the mesh. `numbers` is NULL if there is no such array. */
struct draco_array {
    const double *numbers;
    size_t count;
};

/* NULL for damaged bytes. */
struct draco_mesh *draco_decode(const char *bytes, size_t size);
void draco_free(struct draco_mesh *mesh);

/* Three vertices for each triangle. */
struct draco_array draco_indices(struct draco_mesh *mesh);

/* An element of `width` numbers for each vertex. Whole numbers are not normalized. */
struct draco_array draco_attribute(struct draco_mesh *mesh, size_t id, size_t width);

#ifdef __cplusplus
}
#endif

#endif
