/* Works out what a tree of unions, intersections and differences comes down to. */
#ifndef HOST_SCENE_SHAPES_CSG_TREE_H
#define HOST_SCENE_SHAPES_CSG_TREE_H

#include "host/scene/model/transform.h"

/* The points p with normal . p <= offset. */
struct half_space {
    vec3 normal;
    double offset;
};

/* What a solid or a group is made of; a group counts as a union. False for any other shape. */
bool as_csg(const struct shape *shape, struct csg *solid);

/* Whether a shape is a part that has a curved surface. */
static inline bool is_round(const struct shape *shape) {
    return shape->kind == SHAPE_SPHERE || shape->kind == SHAPE_CONE || shape->kind == SHAPE_LATHE;
}

/* Stops counting once it is past MODEL_MAX_CSG_PARTS. */
size_t count_parts(const struct shape *shape);

/* Fills in that many parts. */
void list_parts(const struct shape *shape, struct csg_part *parts);

/* The flat faces of a part. Returns their number. */
size_t walls_of(const struct placed *part, struct half_space walls[6]);

/* extent.c: for a shape whose parts are listed. */
struct shape_extent csg_extent(const struct shape *shape);

#endif
