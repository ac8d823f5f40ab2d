/* Rounds a mesh's vertices so that its leaves can hold them in 16 bits, and it stays watertight.
 * Each leaf has a unit of length to suit its size, and a vertex goes to a multiple of the largest
 * unit among the leaves that share it. */
#ifndef HOST_SCENE_PACK_MESH_SNAP_H
#define HOST_SCENE_PACK_MESH_SNAP_H

#include "host/scene/pack/mesh_leaf.h"

/* What becomes one record: a whole mesh or, if it has crowded corners, one of them or the rest. */
struct mesh_tree {
    struct node root;
    struct leaf *leaves; /* in the order of the tree's entries */
    size_t leaf_count;
    rq_bvh_grid grid;
};

/* Lays the trees' grids, and places their leaves. Their points lie in the result: free() it. */
rq_point *snap_vertices(const struct site *site, struct mesh_tree *trees, size_t tree_count);

#endif
