/* What goes into the core and what comes out. These layouts are the same in every release. */
#ifndef RQ_API_TYPES_H
#define RQ_API_TYPES_H

#include "config.h"

#include <stdbool.h>
#include <stdint.h>

#define RQ_SCENE_MAGIC 0x63735152UL /* "RQsc" */
#define RQ_SCENE_VERSION 2          /* rises when a compiled scene's layout changes */
#define RQ_PICTURE_VERSION 1        /* rises when the same scene and job give other pixels */

#define RQ_TILE_SIDE 3
#define RQ_TILE_PIXELS (RQ_TILE_SIDE * RQ_TILE_SIDE)
#define RQ_MAX_SIDE 16384
#define RQ_MAX_SAMPLES 4096

/* What a scene needs, or what a build has: the first 31 features and the first four pools. */
typedef struct rq_capacity {
    uint32_t features;
    uint8_t flake_depth, nesting, branches, solid_parts;
} rq_capacity;

/* Among those features: there are later ones too, or later pools. A core without any takes this
 * for a feature that it lacks, as every release does, and so refuses the scene. */
#define RQ_MORE 0x80000000UL

#define RQ_LATER_POOL(NAME, features, what)                                                        \
    || (RQ_POOL_##NAME >= 4 && RQ_POOL_SIZE(NAME, features) > 0)
#define RQ_HAS_MORE                                                                                \
    (RQ_HAS(0xFFFFFFFF00000000ULL & ~RQ_PAGING & ~RQ_CULLING) RQ_POOLS(RQ_LATER_POOL))

/* An initialiser for the capacity of this build. */
#define RQ_CAPACITY                                                                                \
    {                                                                                              \
        (uint32_t)((RQ_FEATURES) & ~RQ_EDITS) | (uint32_t)(RQ_HAS_MORE ? RQ_MORE : 0),             \
            RQ_POOL_SIZE(FLAKE_DEPTH, RQ_SPHEREFLAKES), RQ_POOL_SIZE(NESTING, RQ_INSTANCES),       \
            RQ_POOL_SIZE(BRANCHES, RQ_BRANCHING), RQ_POOL_SIZE(SOLID_PARTS, RQ_SOLIDS)             \
    }

/* The head of a compiled scene. A scene is little-endian, lies at a multiple of 4, and is only ever
 * read. */
typedef struct rq_scene {
    uint32_t magic;
    uint32_t identity; /* CRC-32 of all the scene's bytes after this field */
    uint32_t size;     /* in bytes, this head included; a multiple of 4 */
    uint16_t version;
    uint16_t cameras; /* one for each frame that these bytes can draw */
    rq_capacity needs;
} rq_scene;

typedef struct rq_job {
    uint16_t width, height; /* 1 to RQ_MAX_SIDE */
    uint16_t samples;       /* a pixel, 1 to RQ_MAX_SAMPLES */
    uint16_t contrast;      /* in 65,536ths: edges are refined above it, and paths stop once their
                               noise is below it; 0 is off */
    uint16_t camera;        /* below the scene's `cameras` */
} rq_job;

/* A frame of an animation: the scene to start, and the job's camera. */
typedef struct rq_frame {
    const RQ_ROM rq_scene *scene;
    uint16_t camera;
} rq_frame;

typedef struct rq_pixel {
    uint8_t channel[3]; /* red, green, blue */
} rq_pixel;

typedef enum rq_status {
    RQ_OK,
    RQ_NO_SCENE,      /* the bytes are not a compiled scene */
    RQ_OTHER_RELEASE, /* another release compiled it: run `rayquilt compile` again */
    RQ_TOO_RICH,      /* scene or job needs a feature or a pool that this build lacks */
    RQ_DAMAGED,       /* its checksum or its structure is wrong */
    RQ_BAD_JOB        /* a field of the job is out of range */
} rq_status;

#endif
