/* glTF's materials. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_MATERIAL_H
#define HOST_SCENE_FORMATS_MESH_GLTF_MATERIAL_H

#include "host/scene/formats/mesh/gltf/document.h"

/* The index of a primitive's material among the soup's, or SOUP_NONE. */
uint32_t gltf_material(struct gltf *gltf, struct item primitive);

#endif
