/* Everything that the tracer remembers. Part of rayquilt.h.
 *
 * What only one feature needs is an array of RQ_HAS(feature) items, so a build without it pays
 * nothing. Small and busy fields come first, where short instructions reach them. */
#ifndef RQ_WORKSPACE_H
#define RQ_WORKSPACE_H

#include "figures/state.h"
#include "math/numbers.h"
#include "world/scratch.h"

/* How a ray came to be. */
typedef struct rq_path {
    uint8_t hits_left;
    uint8_t zoom;    /* far out on a plane, positions are halved this often to fit */
    rq_share weight; /* how much of the light along the ray reaches the eye */
    struct {
        rq_share tint[3]; /* times the weight, for each channel */
        uint16_t gathers_left;
        uint16_t medium; /* the material of the body that the ray has entered, or RQ_INHERIT */
    } glow[RQ_HAS(RQ_GLOW)];
} rq_path;

/* A ray that waits its turn. */
typedef struct rq_branch {
    rq_point origin;
    rq_direction direction;
    int16_t cosine; /* Q14, to the surface that it leaves */
    rq_path path;
} rq_branch;

/* Where a ray passes closest to a centre. */
typedef struct rq_pass {
    rq_vector aside; /* from there to the centre: Q30, in radii */
    rq_length along; /* how far the ray goes to get there */
} rq_pass;

/* A ray around the point where it passes closest to a cone's axis. */
typedef struct rq_passage {
    rq_length along;  /* the ray's distance to that point */
    rq_vector aside;  /* from the axis to it */
    rq_length height; /* along the axis */
    rq_vector drift;  /* how `aside` and `height` change along the ray */
    rq_unit climb;
    rq_length steps[2]; /* from that point to the surface, the shorter first */
} rq_passage;

/* The two ends of a polygon's edge, projected along the ray. */
typedef struct rq_edge {
    int32_t u[2], v[2];
} rq_edge;

/* A vector in a flake's frame, as the three terms that make up its dot product with any child. */
typedef struct rq_flake_terms {
    rq_coarse half_x, y, z;
} rq_flake_terms;

/* One sphere on the way down a flake. */
typedef union rq_flake_level {
    struct {
        rq_pass pass;        /* with `aside` in pitches */
        uint16_t square;     /* Q13: of `aside`, roughly */
        uint16_t waiting;    /* a bit for each child that the ray may yet meet, the first highest */
        rq_direction mirror; /* the reflection that gives its children's frame */
    };
    rq_flake_terms terms[2]; /* until then, room for the level above to choose its children */
} rq_flake_level;

/* The ray on the grid of a bounding hierarchy. */
typedef struct rq_grid_ray {
    rq_length along; /* where the ray passes closest to the tree's centre, which is `start` */
    int16_t start[3];
    int16_t pace[3]; /* pace / 2^shift is 1 / direction */
    uint8_t shift[3];
    uint8_t step_bits;
} rq_grid_ray;

/* The world outside an instance that the ray is in. */
typedef struct rq_outside {
    rq_ray ray;
    const RQ_ROM struct rq_instance *instance;
} rq_outside;

typedef struct rq_workspace {
    rq_job job;
    bool shadow;                      /* the ray only asks whether anything is in its way */
    bool inside;                      /* the ray met the surface from within */
    bool bent;                        /* `normal` is not the true surface's, which `flat` is */
    bool painted[RQ_HAS(RQ_TERRAIN)]; /* the shape has set `albedo` and `reflect` itself */
    bool plane_ahead;   /* the ray would meet a plane, if it went on beyond its range */
    uint8_t lens_shift; /* takes the picture's pixel coordinates up to 30 bits */
    uint16_t hit_material;
    rq_share reflect; /* the surface's, with what it could not transmit */
    rq_share cosine;  /* between the normal and the light being tested */
    rq_path path;
    const RQ_ROM struct rq_header *header;
    const RQ_ROM struct rq_record *record; /* the one that the ray is reading */
    const RQ_ROM struct rq_material *material;
    rq_ray ray;
    rq_direction normal;   /* at the nearest hit so far; once the ray is there, facing it */
    rq_direction mirrored; /* the ray's direction, mirrored there */
    uint32_t light[3];     /* Q26, at most 1: what the sample has found so far */
    union {
        rq_share albedo[3]; /* the surface's diffuse colour, times the path's weight */
        rq_pixel pixel;     /* once all tracing is done */
    };

    uint16_t x, y;

    struct {
        uint32_t sum[3];
        rq_unit share;   /* 1 / count */
        uint16_t count;  /* for a pixel that takes several */
        uint16_t index;  /* of the one being traced */
        uint16_t row;    /* its rook's; its column is its index */
        uint16_t stride; /* from one rook's row to the next */
    } samples[RQ_HAS(RQ_SAMPLES | RQ_ANTIALIAS)];

    rq_length detour[RQ_HAS(RQ_PLANES)]; /* how far a shadow ray was moved to reach the world */
    rq_direction flat[RQ_HAS(RQ_SMOOTH | RQ_BUMPS)];
    rq_point spot[RQ_HAS(RQ_INSTANCES | RQ_BLUR)]; /* the hit, as the shape itself sees it */
    rq_direction spot_axes[2 * RQ_HAS(RQ_BUMPS)];  /* that shape's X and Y, as the ray sees them */
    rq_grid_ray grid[RQ_HAS(RQ_TREES)];
    rq_mist mist[RQ_HAS(RQ_VOLUMES)];

    struct {
        uint32_t seed;  /* from the sample's place in the picture */
        rq_unit time;   /* since the shutter opened */
        uint16_t draws; /* how many random choices the sample has made */
        bool lone;      /* the sample is not one of `samples` */
    } chance[RQ_HAS(RQ_BLUR | RQ_GLOW)];

    struct {
        uint16_t x, y;   /* the top left of a window of 4 by 4 pixel corners */
        uint16_t traced; /* a bit for each */
        uint16_t light[16][3];
    } corners[RQ_HAS(RQ_ANTIALIAS)];

    struct {
        uint8_t count;
        rq_branch waiting[RQ_BRANCHES];
    } branches[RQ_HAS(RQ_GLASS | RQ_GLOW)];

    struct {
        uint8_t level;     /* how many instances the ray is in */
        uint8_t hit_level; /* in whose coordinates the nearest hit is given */
        uint8_t depth[RQ_NESTING + 1];
        const RQ_ROM struct rq_tree
            *tree; /* one to enter again, as an instance may have used `grid` */
        rq_outside outside[RQ_NESTING];
    } nest[RQ_HAS(RQ_INSTANCES)];

    /* A shape needs its scratch space only while a ray is tested against it. */
    union {
        rq_pass pass;
        rq_passage passage;
        struct {
            rq_length gap; /* the ray crosses a plane after gap / slope */
            rq_unit slope;
            uint8_t u, v, w; /* for a polygon: the world's axes, with the ray most nearly along w */
            rq_edge edge;
        } crossing;
        rq_flake_level flake[RQ_HAS(RQ_SPHEREFLAKES) ? RQ_FLAKE_DEPTH + 1 : 0];
        rq_figure_scratch figure[RQ_HAS(RQ_FIGURES)];
        rq_survey survey[RQ_HAS(RQ_TERRAIN)];
        rq_air air[RQ_HAS(RQ_FOG | RQ_RAINBOWS)];
    } scratch;
} rq_workspace;

#endif
