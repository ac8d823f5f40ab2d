/* The statements of one material in an MTL library. */
#ifndef HOST_SCENE_FORMATS_MESH_MTL_MATERIAL_H
#define HOST_SCENE_FORMATS_MESH_MTL_MATERIAL_H

#include "host/scene/formats/mesh/reader.h"
#include "host/scene/formats/mesh/text.h"

/* Reads up to the next `newmtl`, and gives the material's index, or SOUP_NONE. */
uint32_t mtl_read_material(struct mesh_reader *reader, struct text *text);

#endif
