/* Implicit shapes, whose surface is worked out along the ray: CSG, metaballs and volumes.
 * docs/solids.md gives the reasons for these numbers. */
#ifndef RQ_SCENE_IMPLICIT_H
#define RQ_SCENE_IMPLICIT_H

#include "format.h"

typedef struct rq_implicit {
    rq_record record; /* its flags are an rq_implicit_kind, which says what `detail` is */
    rq_ball bound;
    rq_offset detail;
} rq_implicit;

enum rq_implicit_kind {
    RQ_IMPLICIT_CSG,        /* rq_csg */
    RQ_IMPLICIT_METABALLS,  /* rq_metaballs */
    RQ_IMPLICIT_ISOSURFACE, /* rq_volume */
    RQ_IMPLICIT_MEDIUM      /* rq_volume with stops */
};

/* The points p with normal . p <= offset. */
typedef struct rq_half_space {
    rq_direction normal;
    rq_length offset;
} rq_half_space;

/* A cone without ends: the points at height h along the axis whose distance from it, times
 * `cosine`, is at most waist + h * sine. */
typedef struct rq_flank {
    rq_point center;
    rq_direction axis;
    rq_length waist;
    rq_unit cosine, sine;
} rq_flank;

/* A piece of a solid: what lies within its walls, and within its ball, flank or lathe. Parts that
 * are flush have the very same numbers for that face, so a ray meets both at the same distance. */
typedef struct rq_csg_part {
    uint16_t material;
    uint8_t next[2]; /* the later part to ask if a point is outside this one, and if it is inside */
    uint8_t wall_count;
    uint8_t form;     /* says which member of each union below is meant */
    uint16_t flipped; /* a bit for each wall whose other side is meant */
    rq_offset walls;
    __extension__ union {
        rq_offset ball; /* only without a flank or a lathe */
        rq_offset
            stretch; /* an rq_instance, in whose world those lie; without one, all that world */
    };
    __extension__ union { rq_offset flank, lathe; };
} rq_csg_part;

#define RQ_PART_LATHE 1U
#define RQ_PART_STRETCHED 2U

/* In place of a next part: the answer. */
#define RQ_OUT_OF_SOLID 0xFEU
#define RQ_IN_SOLID 0xFFU

#define RQ_MAX_WALLS 6

typedef struct rq_csg {
    uint32_t count;
    rq_csg_part parts[];
} rq_csg;

/* At z radii from the centre of `reach`, the potential is peak * (2^(-16 z^2) - 2^-16). */
typedef struct rq_metaball {
    rq_ball reach;
    int32_t peak;
    rq_unit fall;           /* its rate along a line is -fall * z * peak * 2^(-16 z^2) */
    int32_t steepest, bend; /* the most that its rate, and the rate of that, can be */
} rq_metaball;

#define RQ_METABALL_HALVINGS 16
#define RQ_MAX_METABALLS 256

typedef struct rq_metaballs {
    int32_t threshold;
    int32_t skin; /* well above the rounding error of the potentials' sum */
    uint16_t count;
    uint16_t unit_bits; /* rates are per 2^unit_bits of length */
    rq_metaball balls[];
} rq_metaballs;

#define RQ_CELL_BITS 20  /* a place in a grid is in Q20 cells */
#define RQ_VALUE_BITS 18 /* and the value there is a Q18 voxel */
#define RQ_MAX_GRID_SIDE 512
#define RQ_ISO_LEVEL (INT32_C(255) << (RQ_VALUE_BITS - 1)) /* 127.5, which no voxel can equal */

/* A point of a transfer function, which runs straight to the next. */
typedef struct rq_stop {
    int32_t value;
    int32_t per_width; /* 2^44 / (the next value - this one) */
    int32_t density;   /* Q24: how often one `step` halves the light */
    rq_share color[3];
    rq_level emit[3];
} rq_stop;

/* The outer voxels lie on the faces of a box. */
typedef struct rq_volume {
    rq_point corner;
    rq_direction axes[3];
    rq_length side[3];
    rq_unit fineness[3]; /* a cell's shortest side over this one */
    uint16_t count[3];
    uint16_t stop_count;
    rq_length step;   /* through its medium */
    rq_offset voxels; /* a byte each, along the first axis first */
    rq_stop stops[];
} rq_volume;

#endif
