/* Bounding volume hierarchies (BVH), whose boxes lie on a 16-bit grid. */
#ifndef RQ_SCENE_BVH_H
#define RQ_SCENE_BVH_H

#include "format.h"

typedef struct rq_bvh_grid {
    rq_record record; /* its flags say how many bits one step spans */
    rq_point center;
    rq_length radius; /* at most 2^14 steps */
} rq_bvh_grid;

/* A box along one axis, in steps. */
typedef struct rq_slab {
    int16_t center, extent;
} rq_slab;

/* Starts a hierarchy among the records. */
typedef struct rq_bvh {
    rq_bvh_grid grid;
    rq_offset skip;
} rq_bvh;

/* A box around the next `skip` bytes, which start with this record. */
typedef struct rq_bvh_node {
    uint32_t kind_and_skip; /* the kind in the low byte, skip / 4 above it */
    rq_slab slab[3];
} rq_bvh_node;

RQ_INLINE uint32_t rq_node_skip(const RQ_ROM rq_bvh_node *node) {
    return (node->kind_and_skip >> 8) * 4;
}

#endif
