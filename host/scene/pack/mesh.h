/* Packs the triangles of a mesh into the compact form of core/scene/mesh.h. */
#ifndef HOST_SCENE_PACK_MESH_H
#define HOST_SCENE_PACK_MESH_H

#include "host/scene/pack/packer.h"

/* How many of these items, from the first on, are the triangles of one mesh in all its materials.
 */
size_t count_mesh_triangles(const struct item *items, size_t count);

/* If not, they are few and plain, and are packed as polygons, which keep their exact places. */
bool is_compact(const struct item *triangles, size_t count);

void write_mesh(struct site *site, const struct item *triangles, size_t count);

#endif
