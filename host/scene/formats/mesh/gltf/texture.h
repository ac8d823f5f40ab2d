/* glTF's textures. A `use` is the object with which a material points to one. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_TEXTURE_H
#define HOST_SCENE_FORMATS_MESH_GLTF_TEXTURE_H

#include "host/scene/formats/mesh/gltf/document.h"

/* NULL if there is none, or with a note if it cannot be read. */
const struct rgba_image *gltf_image(struct gltf *gltf, struct item use);

/* Sets how a material's textures lie on a mesh: coordinates, wrapping and filter. */
void gltf_lay_texture(struct gltf *gltf, struct item use, struct pbr *material);

/* The mean of each channel, from 0 to 1. White if there is none. */
vec3 gltf_texture_mean(struct gltf *gltf, struct item use);

#endif
