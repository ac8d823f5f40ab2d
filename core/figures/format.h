/* What a figure's record points to. docs/solids.md gives the reasons for these numbers. */
#ifndef RQ_FIGURES_FORMAT_H
#define RQ_FIGURES_FORMAT_H

#include "../format.h"

/* In the flags of an rq_figure. */
enum rq_figure_kind {
    RQ_FIGURE_SOLID,      /* rq_solid */
    RQ_FIGURE_BLOBS,      /* rq_blobs */
    RQ_FIGURE_ISOSURFACE, /* rq_volume */
    RQ_FIGURE_MIST        /* rq_volume with stops */
};

/* The points p with normal . p <= offset. */
typedef struct rq_wall {
    rq_direction normal;
    rq_length offset;
} rq_wall;

/* A cone without ends: the points at height h along the axis whose distance from it, times
 * `cosine`, is at most waist + h * sine. */
typedef struct rq_flank {
    rq_point center;
    rq_direction axis;
    rq_length waist;
    rq_unit cosine, sine;
} rq_flank;

/* A convex piece of a solid: what lies within its walls, and within its ball or flank. Parts that
 * are flush have the very same numbers for that face, so a ray meets both at the same distance. */
typedef struct rq_part {
    uint16_t material;
    uint8_t next[2]; /* the later part to ask if a point is outside this one, and if it is inside */
    uint16_t wall_count;
    uint16_t flipped; /* a bit for each wall whose other side is meant */
    rq_offset walls;
    rq_offset ball, flank; /* at most one of them */
} rq_part;

/* In place of a next part: the answer. */
#define RQ_OUT_OF_SOLID 0xFEU
#define RQ_IN_SOLID 0xFFU

#define RQ_MAX_WALLS 6

typedef struct rq_solid {
    uint32_t count;
    rq_part parts[];
} rq_solid;

/* At z radii from the centre of `reach`, the potential is peak * (2^(-16 z^2) - 2^-16). */
typedef struct rq_blob {
    rq_ball reach;
    int32_t peak;
    rq_unit fall;           /* its rate along a line is -fall * z * peak * 2^(-16 z^2) */
    int32_t steepest, bend; /* the most that its rate, and the rate of that, can be */
} rq_blob;

#define RQ_BLOB_HALVINGS 16

typedef struct rq_blobs {
    int32_t threshold;
    int32_t skin; /* well above the rounding error of the potentials' sum */
    uint16_t count;
    uint16_t unit_bits; /* rates are per 2^unit_bits of length */
    rq_blob blobs[];
} rq_blobs;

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
    rq_length step;   /* through mist */
    rq_offset voxels; /* a byte each, along the first axis first */
    rq_stop stops[];
} rq_volume;

#endif
