/* A scene's shapes are a list of records that a ray reads from the top. Some only steer it. */
#ifndef RQ_SCENE_RECORDS_H
#define RQ_SCENE_RECORDS_H

#include "bvh.h"
#include "curved.h"
#include "format.h"
#include "implicit.h"
#include "mesh.h"
#include "terrain.h"

/* Every kind of record, in the order in which the traversal asks for them: the commonest first.
 * The traversal and the scene's check are both made from this table. A record is an rq_NAME.
 *
 * SHAPE(KIND, its number, NAME, features that it needs, where it lies, bytes that follow `it`)
 *     needs rq_intersect_NAME() and rq_NAME_is_sound(), in shapes/NAME.c.
 * STEER(KIND, its number, NAME, features that it needs)
 *     needs follow_NAME(), in shapes/traversal.c. */
/* clang-format off */
#define RQ_RECORDS(SHAPE, STEER)                                                                    \
    SHAPE(SPHERE,      1,  sphere,      RQ_ALWAYS,          RQ_WITHIN(ball),  0)                    \
    STEER(END,         0,  end,         RQ_ALWAYS)                                                  \
    SHAPE(POLYGON,     3,  polygon,     RQ_POLYGONS,        RQ_ANYWHERE,      RQ_CORNER_BYTES(it))  \
    STEER(BVH_NODE,    8,  bvh_node,    RQ_TREES)                                                   \
    SHAPE(SPHEREFLAKE, 4,  sphereflake, RQ_SPHEREFLAKES,    RQ_ANYWHERE,      RQ_FLAKE_BYTES(it))   \
    STEER(INSTANCE,    9,  instance,    RQ_INSTANCES)                                               \
    SHAPE(CONE,        5,  cone,        RQ_CONES,           RQ_ANYWHERE,      0)                    \
    STEER(BVH,         7,  bvh,         RQ_TREES)                                                   \
    SHAPE(BOX,         6,  box,         RQ_BOXES,           RQ_ANYWHERE,      0)                    \
    SHAPE(MESH,        17, mesh,        RQ_MESHES,          RQ_ANYWHERE,      0)                    \
    SHAPE(IMPLICIT,    12, implicit,    RQ_IMPLICIT_SHAPES, RQ_WITHIN(bound), 0)                    \
    STEER(FORK,        10, fork,        RQ_INSTANCES)                                               \
    SHAPE(TERRAIN,     13, terrain,     RQ_TERRAIN,         RQ_ANYWHERE,      0)                    \
    STEER(MOVE,        11, move,        RQ_BLUR)                                                    \
    SHAPE(DISC,        14, disc,        RQ_DISCS,           RQ_WITHIN(ball),  0)                    \
    SHAPE(LATHE,       15, lathe,       RQ_LATHES,          RQ_WITHIN(bound), 0)                    \
    SHAPE(PATCH,       16, patch,       RQ_PATCHES,         RQ_ANYWHERE,      0)
/* clang-format on */

#define RQ_ALWAYS 0 /* in place of features */
#define RQ_BUILT(features) ((features) == RQ_ALWAYS || RQ_HAS(features))

#define RQ_KIND_NUMBER(KIND, number, ...) RQ_KIND_##KIND = (number),
enum rq_record_kind {
    RQ_KIND_PLANE = 2, /* having no bounds, planes are in a list of their own */
    RQ_RECORDS(RQ_KIND_NUMBER, RQ_KIND_NUMBER)
};

/* Closes a list. */
typedef struct rq_end {
    rq_record record;
} rq_end;

#define RQ_HOLLOW 1U /* a sphere or flake that a ray may start inside */
#define RQ_CURVED 1U /* a triangle whose corners have normals */
#define RQ_COPY 1U   /* an instance of the group that it stands in, at one depth less */
#define RQ_BACK 1U   /* the move that undoes the one before */

typedef struct rq_sphere {
    rq_record record;
    rq_ball ball;
} rq_sphere;

/* The points p with normal . p = offset. */
typedef struct rq_plane {
    rq_record record;
    rq_direction normal;
    rq_length offset;
} rq_plane;

/* What of a plane lies within a ball, whose centre is on it. */
typedef struct rq_disc {
    rq_plane plane;
    rq_ball ball;
} rq_disc;

/* Neighbours share their corners. */
typedef struct rq_polygon {
    rq_plane plane;
    uint16_t count;
    uint16_t per_edge;   /* 2^31 over its longest edge, or less; 0 unless it has many corners */
    rq_offset corners[]; /* of rq_point or, if it is RQ_CURVED, of rq_corner */
} rq_polygon;

#define RQ_CORNER_BYTES(polygon) ((size_t)(polygon)->count * sizeof(rq_offset))

typedef struct rq_corner {
    rq_point point;
    int16_t normal[3]; /* Q14 */
    uint16_t unused;
} rq_corner;

typedef struct rq_generation {
    rq_length radius;
    int32_t per_pitch; /* 2^40 / pitch, the distance to its children's centres: 4/3 of the radius */
    int16_t reach_square;    /* Q13 pitches: how far a sphere and its descendants spread, squared */
    int16_t one_less_square; /* 1 less the same for a child, in these pitches; 0 if it has none */
} rq_generation;

typedef struct rq_sphereflake {
    rq_record record;
    rq_ball bound; /* twice the first sphere's radius */
    uint32_t depth;
    rq_generation generations[]; /* depth + 1 */
} rq_sphereflake;

#define RQ_FLAKE_BYTES(flake) (((size_t)(flake)->depth + 1) * sizeof(rq_generation))

/* The points at height h along the axis whose distance from it, times `cosine`, is
 * waist + h * sine. */
typedef struct rq_cone {
    rq_record record;
    rq_point center;
    rq_direction axis;
    rq_length half_height, waist;
    rq_unit cosine, sine;
    rq_length widest, reach; /* bounds: from the axis, and from the centre */
} rq_cone;

typedef struct rq_box {
    rq_record record;
    rq_point min, max;
} rq_box;

/* Every group is packed as a world of its own, whose bounding sphere becomes `bound` here. If
 * it is stretched, that sphere becomes an ellipsoid within `bound`. Then the axes are the rows of
 * the matrix that undoes this, halved `stretch_bits` times to be no longer than 1. */
typedef struct rq_instance {
    rq_record record;
    rq_ball bound;
    rq_direction axes[3]; /* the group's */
    rq_offset group;
    rq_offset bvh;        /* the one that this record stands in */
    uint8_t depth;        /* of the group's recursion */
    uint8_t stretch_bits; /* 0 if it is not stretched */
    uint16_t unused;
} rq_instance;

/* In a recursive group: at depth 0 the ray goes on at `leaves`, and at any other with the copies
 * that follow. */
typedef struct rq_fork {
    rq_record record;
    rq_offset leaves;
} rq_fork;

/* What lies between a pair of these moves while the shutter is open. */
typedef struct rq_move {
    rq_record record;
    rq_vector motion;
} rq_move;

#endif
