/* The figures' share of the workspace. Part of rayquilt.h. */
#ifndef RQ_FIGURES_STATE_H
#define RQ_FIGURES_STATE_H

#include "../math/numbers.h"

#define RQ_FIGURES (RQ_SOLIDS | RQ_BLOBS | RQ_VOLUMES)
#define RQ_MAX_BLOBS 256

/* The distances along a ray from `enter` up to, but without, `leave`. */
typedef struct rq_span {
    rq_length enter, leave;
} rq_span;

/* A ray's search for the place where a smooth field crosses a level. */
typedef struct rq_march {
    int32_t excess;   /* of the field over the level, where the ray has got to */
    int32_t rate;     /* of the field along the ray */
    int32_t steepest; /* Lipschitz bounds for the way ahead: on the rate, */
    int32_t bend;     /* and on the rate of that */
    int32_t touch;    /* an excess this small is a hit */
    int32_t skin;     /* a ray that starts with an excess this small is leaving the surface */
    int32_t side;     /* the sign of the excess before the hit; 0 while the ray is leaving */
} rq_march;

/* A ray's way through a volume. A "share" of that way is Q30. */
typedef struct rq_transit {
    rq_vector from, way; /* in Q20 cells */
    rq_vector place;     /* the same, of the point being looked at */
    rq_vector within;    /* Q30: where that lies in `cell` */
    rq_vector next;      /* the share at which the ray next changes its cell along each axis */
    rq_vector pace;      /* the share from one such change to the next */
    int32_t curve[4];    /* the excess along the ray in this cell, as a Bezier curve */
    uint16_t cell[3];
    uint8_t face[2];    /* the axes of the faces where it enters and leaves; 3 if it does not */
    uint8_t corners[8]; /* the cell's voxels */
} rq_transit;

typedef struct rq_figure_scratch {
    rq_span range;   /* the part of the ray that can lie in the figure */
    rq_length along; /* where it passes closest to the figure's centre */
    union {
        rq_span parts[RQ_HAS(RQ_SOLIDS) ? RQ_SOLID_PARTS : 0];
        struct {
            rq_march march;
            union {
                uint8_t reached[RQ_MAX_BLOBS / 8]; /* a bit for each blob that the ray passes */
                rq_transit transit[RQ_HAS(RQ_VOLUMES)];
            };
        };
    };
} rq_figure_scratch;

enum rq_mist_stage {
    RQ_MIST_UNSEEN,
    RQ_MIST_AHEAD,
    RQ_MIST_CROSSING,
    RQ_MIST_CROSSED
};

/* A ray crosses mist in thin slabs, and sends shadow rays from each. */
typedef struct rq_mist {
    rq_length near, far; /* the whole ray's */
    union {
        struct {
            int32_t depth; /* Q24 halvings of the light along `step`, in all the mist of the slab */
            rq_length step;
        };
        struct {
            rq_length middle, end; /* of the slab, while it is lit */
        };
    };
    rq_level emit[3];
    rq_share clearness; /* of the way to the light being tested */
    uint16_t slabs;
    uint8_t stage;
} rq_mist;

#endif
