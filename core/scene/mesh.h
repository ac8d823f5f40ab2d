/* Triangle meshes: a BVH of wide nodes, whose leaves hold a few triangles each. All of it lies in
 * the bulk, where no part straddles a page. Its offsets count from the root node. */
#ifndef RQ_SCENE_MESH_H
#define RQ_SCENE_MESH_H

#include "bvh.h"

typedef struct rq_mesh {
    rq_bvh_grid grid; /* its material is unused */
    rq_bulk_offset root;
    uint32_t size; /* of all its nodes and leaves, in whole pages */
} rq_mesh;

#define RQ_MESH_CHILDREN 4

/* The low bits of a child's offset. Both are clear after the last child. */
#define RQ_CHILD_IS_LEAF 1U
#define RQ_CHILD_IS_NODE 2U

/* One page. A ray needs no stack here: its place is a node's offset plus a child's number. */
typedef struct rq_mesh_node {
    rq_slab boxes[RQ_MESH_CHILDREN][3];
    uint16_t children[RQ_MESH_CHILDREN]; /* their offsets from `first` */
    uint32_t first;
    uint32_t then; /* the place that comes after the last child, or 0 at the very end */
} rq_mesh_node;

/* What a leaf may have for each vertex besides its position, in four bytes each. */
enum rq_vertex_attribute {
    RQ_VERTEX_NORMAL, /* an rq_octahedral */
    RQ_VERTEX_UV,     /* two uint16_t, within the span of its material's rq_mesh_paint */
    RQ_VERTEX_COLOR,  /* bytes of red, green and blue, as a screen shows them */
    RQ_VERTEX_ATTRIBUTES
};

#define RQ_ATTRIBUTE_BYTES 4

/* A direction, as a point of the octahedron |x| + |y| + |z| = 1 in Q14. The half below z = 0 is
 * folded out over the four edges. */
typedef struct rq_octahedral {
    int16_t x, y;
} rq_octahedral;

/* Its rows follow it. Its attributes lie apart, since few rays need them: an array for each. */
typedef struct __attribute__((aligned(__alignof__(uint32_t)))) rq_mesh_leaf {
    uint16_t material;
    uint16_t attributes;    /* their offset from here */
    uint8_t attribute_bits; /* which of them it has */
    uint8_t shift;          /* its unit of length is 2^shift */
    uint8_t row_count, vertex_count;
} rq_mesh_leaf;

#define RQ_LEAF_ROWS 15
#define RQ_LEAF_REACH 16383 /* of a position, so that edges and their cross product are exact */
#define RQ_CLOCKWISE 0x8000U

/* A patch of a mesh has about as many vertices as triangles, so a row has room for one of each.
 * A vertex that several leaves share is at the very same place in each. */
typedef struct rq_mesh_row {
    int16_t position[3]; /* from the centre of the leaf's box */
    uint16_t triangle;   /* a bit for the row of each corner, and RQ_CLOCKWISE; or 0 */
} rq_mesh_row;

#endif
