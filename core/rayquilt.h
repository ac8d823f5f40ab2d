/* rayquilt's core: a ray tracer in fixed point that needs no heap, no floats and no C library.
 *
 *     static rq_workspace work;
 *     rq_start(&work, scene, &job);
 *     rq_render_tile(&work, column, row, pixels);
 *
 * A pixel is a pure function of scene, job and position, the same to the bit on every CPU. The
 * core has no state outside the workspace, so separate workspaces may run at the same time.
 *
 * The RQ_ macros under "Configuration" shape the workspace. Give them the same values when you
 * compile the core and your own code. */
#ifndef RAYQUILT_H
#define RAYQUILT_H

#include <stdbool.h>
#include <stdint.h>

#define RQ_SCENE_MAGIC 0x63735152UL /* "RQsc" */
#define RQ_SCENE_VERSION 1          /* rises when a compiled scene's layout changes */
#define RQ_PICTURE_VERSION 1        /* rises when the same scene and job give other pixels */

#define RQ_TILE_SIDE 3
#define RQ_TILE_PIXELS (RQ_TILE_SIDE * RQ_TILE_SIDE)
#define RQ_MAX_SIDE 16384
#define RQ_MAX_SAMPLES 4096

/* Features. Spheres, lights, shadows, highlights and mirrors are in every build. */
#define RQ_PLANES 0x1UL
#define RQ_POLYGONS 0x2UL
#define RQ_SPHEREFLAKES 0x4UL
#define RQ_CHECKERS 0x8UL
#define RQ_TREES 0x10UL /* bounding hierarchies */
#define RQ_CONES 0x20UL
#define RQ_BOXES 0x40UL
#define RQ_SMOOTH 0x80UL /* normals at vertices */
#define RQ_GLASS 0x100UL
#define RQ_INSTANCES 0x200UL
#define RQ_GAMMA 0x400UL
#define RQ_SAMPLES 0x800UL    /* a job with several samples a pixel */
#define RQ_ANTIALIAS 0x1000UL /* a job with adaptive sampling */
#define RQ_BLUR 0x2000UL      /* area lights, gloss, frost, depth of field and motion */
#define RQ_GLOW 0x4000UL      /* emission, gathered light and absorption */
#define RQ_TEXTURES 0x8000UL  /* images, marble and wood */
#define RQ_BUMPS 0x10000UL
#define RQ_TERRAIN 0x20000UL
#define RQ_FOG 0x40000UL
#define RQ_RAINBOWS 0x80000UL
#define RQ_BLOBS 0x100000UL
#define RQ_SOLIDS 0x200000UL /* constructive solid geometry */
#define RQ_VOLUMES 0x400000UL
#define RQ_ALL_FEATURES 0x7FFFFFUL

/* Configuration. The defaults are everything, with pools that suit 2 KiB of RAM. */
#ifndef RQ_FEATURES
#define RQ_FEATURES RQ_ALL_FEATURES
#endif
#ifndef RQ_FLAKE_DEPTH /* generations below a sphereflake's first sphere */
#define RQ_FLAKE_DEPTH 6
#endif
#ifndef RQ_NESTING /* instances within instances, recursion included */
#define RQ_NESTING 15
#endif
#ifndef RQ_BRANCHES /* rays that wait their turn where a surface sends out several */
#define RQ_BRANCHES 7
#endif
#ifndef RQ_SOLID_PARTS /* primitives in one constructed solid */
#define RQ_SOLID_PARTS 16
#endif
#ifndef RQ_ROM /* the address space of scenes and tables, such as __flash on AVR */
#define RQ_ROM
#endif

#define RQ_HAS(features) (((RQ_FEATURES) & (features)) != 0)

/* What a scene needs, or what a build has. */
typedef struct rq_capacity {
    uint32_t features;
    uint8_t flake_depth, nesting, branches, solid_parts;
} rq_capacity;

/* An initialiser for the capacity of this build. */
#define RQ_CAPACITY                                                                                \
    {                                                                                              \
        RQ_FEATURES, RQ_HAS(RQ_SPHEREFLAKES) ? RQ_FLAKE_DEPTH : 0,                                 \
            RQ_HAS(RQ_INSTANCES) ? RQ_NESTING : 0, RQ_HAS(RQ_GLASS | RQ_GLOW) ? RQ_BRANCHES : 0,   \
            RQ_HAS(RQ_SOLIDS) ? RQ_SOLID_PARTS : 0                                                 \
    }

/* The head of a compiled scene, whose layout is the same in every release. A scene is
 * little-endian, lies at a multiple of 4, and is only ever read. */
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
    uint16_t contrast;      /* adaptive sampling refines above this many 65,536ths; 0 is off */
    uint16_t camera;        /* below the scene's `cameras` */
} rq_job;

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

/* Defines rq_workspace. Only its `job` is public. */
#include "workspace.h"

/* Proves that tracing these bytes stays within them and within the workspace. Call it for a scene
 * that you do not trust; `room` is how many bytes may be read. */
rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room);

/* Prepares the workspace, whatever it held. Render only after RQ_OK. The scene must stay in place;
 * the job is copied, and may be `&work->job` itself to save RAM. */
rq_status rq_start(rq_workspace *work, const RQ_ROM rq_scene *scene, const rq_job *job);

/* One pixel, counted from the top left. The result lasts until the workspace's next use. */
const rq_pixel *rq_render_pixel(rq_workspace *work, uint16_t x, uint16_t y);

/* The tile whose top left pixel is (3 * column, 3 * row), row by row. Pixels beyond the picture's
 * edge are black. */
void rq_render_tile(rq_workspace *work, uint16_t column, uint16_t row,
                    rq_pixel pixels[RQ_TILE_PIXELS]);

#endif
