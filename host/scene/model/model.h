/* A scene as its author meant it: floating point, in the author's units, with defaults filled in.
 * Readers (Lua, NFF, meshes) build a model, and the packer turns it into fixed point.
 *
 * Readers guarantee that every number is finite and within its stated range. Angles are degrees. */
#ifndef HOST_SCENE_MODEL_MODEL_H
#define HOST_SCENE_MODEL_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/scene/model/landscape.h"
#include "host/scene/model/notes.h"
#include "host/scene/model/options.h"
#include "host/scene/model/vector.h"

enum {
    MODEL_MAX_DEPTH = 32, /* surface hits along a path */
    MODEL_MAX_LIGHTS = 255,
    MODEL_MAX_FLAKE_DEPTH = 8,
    MODEL_MAX_NESTING = 64, /* groups, instances and solids within each other, recursion included */
    MODEL_MAX_CORNERS = 65535, /* of one polygon */
    MODEL_MAX_FRAMES = 10000,
    MODEL_MAX_GATHER = 4,
    MODEL_MAX_TEXTURE_SIDE = 4096
};

struct picture_settings {
    unsigned width, height, depth, frames;
    unsigned gather; /* diffuse bounces along a path, which then stand in for the ambient term */
    double ambient, gamma, exposure;
};

struct camera {
    vec3 from, at, up;
    double angle;
    double aperture; /* the lens's radius; 0 is a pinhole */
    double focus;    /* distance of the sharp plane; by default, that of `at` */
};

struct background {
    vec3 color, horizon; /* equal when no horizon was given */
};

struct light {
    bool distant;
    vec3 place;    /* its position or, when distant, the unit vector towards it */
    vec3 color;    /* at least 0 */
    double radius; /* a length or, when distant, an angle below 90 */
};

struct image {
    unsigned width, height;
    const uint8_t *rgb; /* as in the file, top row first */
};

enum paint_kind {
    PAINT_PLAIN,
    PAINT_CHECKER,
    PAINT_IMAGE,
    PAINT_MARBLE,
    PAINT_WOOD
};

struct paint {
    enum paint_kind kind;
    vec3 colors[2];    /* a plain paint has only the first */
    double size;       /* of a square, of a tiled image's width, or between veins or rings */
    double turbulence; /* how far noise bends veins and rings, in units of `size`; at most 8 */
    struct image image;
};

struct material {
    struct paint paint;
    double diffuse, specular, shine, reflect, transmit; /* at least 0 */
    double ior;                                         /* above 0 */
    double gloss, frost; /* half-angles, at most 90, of the cones of mirrored and refracted rays */
    vec3 emit;
    const double *emit_profile; /* factors, 0 to 1, in even steps from the normal to 90 degrees */
    size_t emit_profile_count;  /* 0 for even emission, else at least 2 */
    vec3 absorb;                /* inside, light falls as exp(-absorb * distance) */
    double bump, bump_size;     /* the bumps' typical slope, at most 1, and their width */
};

/* A point p goes to move + scale * (p.x * axes[0] + p.y * axes[1] + p.z * axes[2]). */
struct transform {
    vec3 axes[3]; /* a rotation */
    double scale; /* above 0 */
    vec3 move;
};

enum shape_kind {
    SHAPE_SPHERE,
    SHAPE_PLANE,
    SHAPE_POLYGON,
    SHAPE_SPHEREFLAKE,
    SHAPE_CONE,
    SHAPE_BOX,
    SHAPE_MESH,
    SHAPE_TERRAIN,
    SHAPE_INSTANCE,
    SHAPE_GROUP,
    SHAPE_FIGURE
};

struct shape_list {
    const struct shape **items;
    size_t count;
};

struct sphere {
    vec3 center;
    double radius;  /* above 0 */
    unsigned depth; /* of a sphereflake */
};

struct plane {
    vec3 point, normal; /* a unit normal */
};

struct polygon {
    const vec3 *points;
    const vec3 *normals; /* one a point, of any length, or NULL */
    size_t count;        /* at least 3; a polygon without area is never seen */
};

/* Open at both ends, except in a constructed solid. */
struct cone {
    vec3 ends[2];    /* distinct */
    double radii[2]; /* at least 0, and not both 0 */
};

struct box {
    vec3 min, max;
};

/* Triangles of one material, wound counter-clockwise as seen from outside. */
struct mesh {
    const vec3 *points;
    const vec3 *normals; /* one a point, or NULL */
    const uint32_t (*triangles)[3];
    size_t point_count, triangle_count;
};

struct instance {
    const struct shape *shape;
    struct transform transform;
};

/* At depth 0 a group is its shapes and its leaves. At any other, it is its shapes and, through
 * each of `copies`, itself at one depth less. Without copies the depth is 0. */
struct group {
    struct shape_list shapes, leaves;
    const struct transform *copies;
    size_t copy_count;
    unsigned depth;
};

/* Shapes form a graph without cycles: one may be used by many. */
struct shape {
    enum shape_kind kind;
    unsigned line;                   /* in the scene file, for messages; 0 if it has none */
    const struct material *material; /* NULL takes the user's, and at the top the default */
    vec3 motion; /* how far a sphere or an instance moves while the shutter is open */
    union {
        struct sphere sphere; /* and sphereflake */
        struct plane plane;
        struct polygon polygon;
        struct cone cone;
        struct box box;
        struct mesh mesh;
        const struct terrain *terrain;
        struct instance instance;
        struct group group;
        const struct figure *figure; /* figure.h */
    };
};

struct model {
    const char *path; /* for messages */
    struct scene_options options;
    struct picture_settings picture;
    struct camera camera;
    struct background background;
    struct weather weather;
    struct light *lights;
    size_t light_count;
    struct shape_list shapes; /* those that no other shape uses */
    bool animated;            /* the file read `frame`, so other frames may differ */
    uint64_t source_hash;     /* of the bytes of every file that was read, and not of their names */
    vec3 **encoded; /* colours that model_finish() decodes */
    size_t encoded_count;
    struct notes notes;
    struct arena *arena; /* owns everything above */
};

extern const struct material default_material;

#endif
