/* Builds the trees of bounding volume hierarchies by the surface-area heuristic (SAH): a ray that
 * passes through a box meets a box inside it about as often as the inner one's surface is a share
 * of the outer one's. */
#ifndef HOST_SCENE_PACK_SAH_H
#define HOST_SCENE_PACK_SAH_H

#include "host/scene/pack/packer.h"

struct entry {
    const struct item *item;
    size_t triangles; /* if it stands for a compact mesh: so many items, from that one on */
    struct bounds bounds;
};

struct node {
    struct bounds bounds;
    struct entry *entries;
    size_t count;
    struct node *halves; /* two, or NULL for a leaf */
    unsigned depth;
    double cost; /* for the writer: of what a ray tests at once if this node's box lets it in */
};

static inline double area_of(struct bounds bounds) {
    vec3 side = vec_subtract(bounds.max, bounds.min);
    return side.x * side.y + side.y * side.z + side.z * side.x;
}

struct bounds bounds_of(const struct entry *entries, size_t count);

/* Puts the first half's entries first, and returns how many they are: 0 for a leaf. */
typedef size_t splitter(const struct node *node);
size_t split_by_area(const struct node *node);

/* Reorders the entries, of which there is at least one. */
struct node build_tree(struct entry *entries, size_t count, splitter *split);
void free_tree(struct node *node);

/* A small corner of a tree may hold much of it, such as a model on a wide floor, and its boxes
 * would be coarse on the whole tree's grid. If there is one, this spoils the tree by putting the
 * corner's entries first, and returns how many they are. */
size_t take_crowded_corner(const struct node *root);
#define CROWDED_CORNERS 3 /* how often to look for one, within one or in the rest */

/* A board reads a tree in the order in which it is written, so of two halves the one nearer to the
 * camera comes first: rays from the eye then find their hit early, and skip what lies behind it. */
bool second_is_nearer(const struct site *site, const struct node *node);

uint8_t step_bits_for(double radius); /* of a grid */
void to_slabs(struct bounds bounds, const rq_bvh_grid *grid, rq_slab slabs[3]);

#endif
