/* What the tracer remembers from one step to the next. It is private to the core, but a user's
 * compiler must know its size, so it is written for pedantic C99 and C++11 too.
 *
 * What a single step needs, such as the test of a shape, lies on the stack instead, where
 * steps that never run together share their memory by themselves.
 *
 * What only one feature needs is an array of RQ_HAS(feature) items, so a build without it pays
 * nothing. Small and busy fields come first, where short instructions reach them. */
#ifndef RQ_TRACER_STATE_H
#define RQ_TRACER_STATE_H

#include "../api/types.h"
#include "../math/numbers.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic" /* arrays of no items, and unions without names */

/* What a ray has picked up from coloured surfaces and bodies. */
typedef struct rq_glow {
    rq_share tint[3]; /* times the path's weight, for each channel */
    uint16_t gathers_left;
    uint16_t medium; /* the material of the body that the ray has entered, or RQ_INHERIT */
} rq_glow;

/* How a ray came to be. */
typedef struct rq_path {
    uint8_t hits_left;
    uint8_t zoom;    /* far out on a plane, positions are halved this often to fit */
    rq_share weight; /* how much of the light along the ray reaches the eye */
    rq_glow glow[RQ_HAS(RQ_TINTS)];
} rq_path;

/* The nearest hit so far, and then the one that the ray has arrived at. */
typedef struct rq_hit {
    uint16_t material;
    bool inside;         /* the ray met the surface from within; known on arrival */
    bool bent;           /* `normal` is not the true surface's, which `flat` is */
    rq_direction normal; /* outward, until arrival turns it to the ray's side */
    rq_direction flat[RQ_HAS(RQ_BENT_NORMALS)];
} rq_hit;

/* The colour that a shape has worked out for a hit, in place of its material's. */
typedef struct rq_finish {
    bool given;
    rq_share reflect, color[3];
} rq_finish;

/* Whether an image can follow a curved surface, by the surface's own two coordinates. */
#define RQ_CHARTS (RQ_HAS(RQ_TEXTURES) && RQ_HAS(RQ_CURVED_SHAPES))

/* What a painted mesh notes of a hit. */
typedef struct rq_mesh_hit {
    uint16_t place[2]; /* Q16: across its texture, and down it */
    union {
        uint8_t color[3]; /* between those of the vertices, as a screen shows it; */
        rq_share glow[3]; /* once that is applied, what a texture leaves of its emission */
    };
} rq_mesh_hit;

#define RQ_SIZE_BITS 14 /* from an rq_log down to a `texture_size` */

/* Alive from the search for the nearest hit until its colour is known. */
typedef struct rq_search {
    bool plane_ahead; /* the ray would hit a plane, if it went on beyond its range */
    uint8_t flags;    /* of the hit's record */
    uint8_t texture_size[RQ_HAS(RQ_MIPMAPS)]; /* log of how long a side of it looks to the ray */
    rq_finish finish[RQ_HAS(RQ_TERRAIN)];
    union {
        rq_point local_point[RQ_HAS(RQ_LOCAL_FRAMES)]; /* the hit, as the shape itself sees it */
        rq_mesh_hit on_mesh[RQ_HAS(RQ_MESH_PAINTS)];
    };
    rq_direction local_axes[2 * RQ_HAS(RQ_BUMPS)]; /* that shape's X and Y, as the ray sees them */
    uint16_t chart[2 * RQ_CHARTS];                 /* Q16: across that surface, and up it */
} rq_search;

/* The material at the hit. */
typedef struct rq_surface {
    rq_share reflect;   /* with what it could not transmit */
    rq_share albedo[3]; /* its diffuse colour; once it is lit, times the path's weight */
    const RQ_ROM struct rq_material *material;
} rq_surface;

/* Alive from then on, while shadow rays go to the lights, until the ray leaves the surface. */
typedef struct rq_lighting {
    rq_share through_fog[RQ_HAS(RQ_FOG)];           /* how much of a light gets through fog, */
    rq_share through_volumes[RQ_HAS(RQ_VOLUMES)];   /* through volumes, */
    rq_share through_glass[3 * RQ_HAS(RQ_FRESNEL)]; /* and through `glass` */
    union {
        rq_direction mirrored; /* the direction that the ray came in, mirrored */
        rq_direction incoming; /* for a path, that direction itself; */
        rq_direction facet;    /* and while it leaves, the normal of the microfacet that it met */
    };
    rq_length detour[RQ_HAS(RQ_PLANES)]; /* how far the shadow ray was moved to reach the world */
    rq_point start[RQ_HAS(RQ_BLUR)];     /* where it set out, before any shape's motion moved it */
} rq_lighting;

/* What lighting still needs, while a shadow ray looks for the faces of `glass`. */
typedef struct rq_aside {
    rq_hit hit;
    rq_direction mirrored;
    rq_length end; /* of that ray */
    rq_glow glow;
    rq_share through_volumes;
    uint8_t stage; /* of the slabs */
} rq_aside;

/* Alive once a sample is traced. */
typedef struct rq_film {
    uint16_t exposed[3]; /* Q16: the sample's light or, after the last, the mean of them all */
    rq_pixel pixel;
} rq_film;

/* The samples of a pixel that takes several. */
typedef struct rq_sampler {
    uint32_t sum[3];
    rq_unit share; /* 1 / count */
    uint16_t count;
    uint16_t index;  /* of the one being traced */
    uint16_t row;    /* its rook's; its column is its index */
    uint16_t stride; /* from one rook's row to the next */
} rq_sampler;

/* The paths of a pixel, and the one being followed. */
typedef struct rq_walk {
    uint8_t lobe;     /* an rq_lobe: the one that the path has taken at its latest hit */
    uint8_t halvings; /* what the path finds counts its tint, halved this often */
    uint8_t sum_bits; /* and this often too, so that `radiance` holds all the paths */
    bool diffused;    /* it has met something matt, so from here on it is light's way in */
    uint16_t index;
    uint16_t rank;  /* Q16: the index, with its bits reversed */
    uint16_t draws; /* tells its random choices apart */
    uint32_t seed;
    rq_log density; /* with which the ray's direction was chosen */
} rq_walk;

/* How much batches of a pixel's paths differ, in brightness. */
typedef struct rq_noise {
    uint32_t total; /* of all so far, as in `radiance` */
    int32_t latest; /* Q20: the mean of the last batch */
    int32_t steps;  /* Q20: the root of the sum of the squares of the steps between them */
} rq_noise;

typedef struct rq_random_state {
    uint32_t seed;  /* from the sample's place in the picture */
    rq_unit time;   /* since the shutter opened */
    uint16_t draws; /* how many random choices the sample has made */
    bool lone;      /* the sample is not one of the sampler's */
} rq_random_state;

/* The light at a window of 4 by 4 pixel corners, which adaptive sampling compares. */
typedef struct rq_corners {
    uint16_t x, y;   /* of the top left one */
    uint16_t traced; /* a bit for each */
    uint16_t light[16][3];
} rq_corners;

/* A ray that waits its turn. */
typedef struct rq_branch {
    rq_point origin;
    rq_direction direction;
    int16_t cosine; /* Q14, to the surface that it leaves */
    rq_path path;
} rq_branch;

typedef struct rq_branches {
    uint8_t count;
    rq_branch waiting[RQ_BRANCHES];
} rq_branches;

/* The ray on the grid of a BVH. */
typedef struct rq_bvh_ray {
    rq_length along; /* where the ray passes closest to the BVH's centre, which is `start` */
    int16_t start[3];
    int16_t pace[3]; /* pace / 2^shift is 1 / direction */
    uint8_t shift[3];
    uint8_t step_bits;
} rq_bvh_ray;

/* One sphere on the way down a sphereflake. */
typedef union rq_flake_level {
    rq_pass pass;        /* with `aside` in pitches */
    int16_t terms[2][3]; /* before that, room for the level above to choose its children */
} rq_flake_level;

/* That way. The last sphere has no children, and only those from the third on keep a mirror. */
typedef struct rq_flake_descent {
    uint16_t children[RQ_FLAKE_DEPTH > 0 ? RQ_FLAKE_DEPTH : 1];
    rq_flake_level levels[RQ_FLAKE_DEPTH + 1];
    rq_direction mirrors[RQ_FLAKE_DEPTH > 2 ? RQ_FLAKE_DEPTH - 2 : 1];
} rq_flake_descent;

/* Where no other shape needs much stack, that way is the largest thing in RAM. Then it lies here,
 * in the room of the BVH's grid, which is laid again afterwards. */
#define RQ_FLAKE_ON_GRID                                                                           \
    (RQ_HAS(RQ_SPHEREFLAKES) &&                                                                    \
     !RQ_HAS(RQ_CONES | RQ_CURVED_SHAPES | RQ_IMPLICIT_SHAPES | RQ_TERRAIN | RQ_WEATHER))

/* The two ends of a polygon's edge, projected along the ray. It borrows that room too, if no grid
 * does. */
typedef struct rq_segment {
    int32_t u[2], v[2];
} rq_segment;

#define RQ_EDGE_ON_FLAKE (RQ_FLAKE_ON_GRID && !RQ_HAS(RQ_TREES | RQ_MESHES))

/* The world outside an instance that the ray is in. */
typedef struct rq_outside {
    rq_ray ray;
    const RQ_ROM struct rq_instance *instance;
} rq_outside;

typedef struct rq_instances {
    uint8_t level;     /* how many the ray is in */
    uint8_t hit_level; /* in whose coordinates the nearest hit is given */
    uint8_t depth[RQ_NESTING + 1];
    rq_outside outside[RQ_NESTING];
} rq_instances;

/* A ray crosses the media of volumes in thin slabs, and sends shadow rays from each. */
typedef struct rq_slabs {
    uint8_t stage; /* an rq_slab_stage */
    uint16_t count;
    rq_share color[3]; /* of the slab */
    rq_level emit[3];
    int32_t depth; /* Q24 halvings of the light along `step`, in all the media of the slab */
    rq_length step;
    rq_length middle, end;
    rq_length near, far; /* the whole ray's */
    rq_direction direction;
} rq_slabs;

/* What firmware has changed in the scene: see edits.h. */
typedef struct rq_edits {
    uintptr_t first, size; /* the addresses of the scene that have a copy */
    const uint8_t *copy;
    uint8_t camera_zoom; /* outside the world, the camera's place is halved this often to fit */
    bool enclosed;       /* the camera may be in a sphere that was not compiled as hollow */
} rq_edits;

typedef struct rq_tracer {
    rq_job job;
    uint8_t query;       /* an rq_query: what the traversal is being asked */
    uint8_t until_pulse; /* 0 once the pixel is called off */
    uint8_t lens_shift;  /* takes the picture's pixel coordinates up to 30 bits */
    bool grid_lost;      /* a shape or an instance has used the room of `grid` */
    rq_share cosine;     /* between the normal and the light being tested */
    rq_path path;
    rq_surface surface;
    const RQ_ROM struct rq_header *header;
    rq_ray ray;
    rq_hit hit;
    const RQ_ROM struct rq_record *record; /* the one that the ray is reading */
    union {
        rq_search search;
        rq_lighting lighting;
        rq_film film;
    };
    union {
        /* Q26: what the sample, or all the pixel's paths, have found so far. */
        uint32_t radiance[3];
        /* A build that takes one sample needs the place only until it has aimed. */
        struct {
            uint32_t past_radiance[3 * RQ_HAS(RQ_SUPERSAMPLING | RQ_PATHS)];
            uint16_t x, y;
        };
    };

    rq_edits edits[RQ_HAS(RQ_EDITS)];
    union {
        rq_sampler sampler[RQ_HAS(RQ_SUPERSAMPLING)];
        rq_walk walk[RQ_HAS(RQ_PATHS)];
    };
    const RQ_ROM struct rq_bvh *bvh[RQ_HAS(RQ_TREES)]; /* the one that the ray is in */
    union {
        rq_bvh_ray grid[RQ_HAS(RQ_TREES | RQ_MESHES)];
        rq_flake_descent flake[RQ_FLAKE_ON_GRID];
        rq_segment edge[RQ_EDGE_ON_FLAKE];
    };
    rq_random_state random[RQ_HAS(RQ_RANDOMNESS)];
    rq_slabs slabs[RQ_HAS(RQ_VOLUMES)];
    union {
        rq_corners corners[RQ_HAS(RQ_ANTIALIAS)];
        rq_noise noise[RQ_HAS(RQ_ANTIALIAS) && RQ_HAS(RQ_PATHS)];
    };
    rq_branches branches[RQ_HAS(RQ_BRANCHING)];
    rq_instances instances[RQ_HAS(RQ_INSTANCES)];
    rq_aside aside[RQ_HAS(RQ_FRESNEL)];
} rq_tracer;

#pragma GCC diagnostic pop

#endif
