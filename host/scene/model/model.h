/* A scene as its author meant it: floating point, in the author's units, with defaults filled in.
 * Readers (Lua, NFF, meshes) build a model, and the packer turns it into fixed point.
 *
 * Readers guarantee that every number is finite and within its stated range. Angles are degrees. */
#ifndef HOST_SCENE_MODEL_MODEL_H
#define HOST_SCENE_MODEL_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/scene/model/inputs.h"
#include "host/scene/model/notes.h"
#include "host/scene/model/options.h"
#include "host/scene/model/shapes.h"
#include "host/scene/model/weather.h"

enum {
    MODEL_MAX_DEPTH = 32,    /* surface hits along a path */
    MODEL_CLASSIC_DEPTH = 5, /* unless it is given; paths get the most */
    MODEL_MAX_LIGHTS = 255,
    MODEL_MAX_FRAMES = 10000,
    MODEL_MAX_GATHER = 4,
    MODEL_MAX_TEXTURE_SIDE = 4096
};

#define MODEL_MAX_IOR 15.0

enum method {
    METHOD_CLASSIC,
    METHOD_PATHS
};

enum tone {
    TONE_CLIP,
    TONE_FILMIC
};

struct picture_settings {
    enum method method;
    enum tone tone;
    unsigned samples;
    double noise; /* at which a pixel's paths stop; 0 if they never do */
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

struct turntable {
    unsigned frames; /* of one turn; 0 if there is none */
    vec3 center, axis;
};

struct bitmap {
    unsigned width, height;
    const uint8_t *rgb; /* as in the file, top row first */
};

struct panorama {
    struct bitmap image;
    const uint8_t *exponents; /* one for each pixel of a Radiance file, and else NULL */
};

static inline vec3 panorama_light(const struct panorama *panorama, size_t pixel, double gamma) {
    const uint8_t *rgb = &panorama->image.rgb[3 * pixel];
    vec3 bytes = vec(rgb[0], rgb[1], rgb[2]);
    return panorama->exponents ? vec_scale(bytes, ldexp(1, panorama->exponents[pixel] - 136))
                               : vec_power(vec_scale(bytes, 1.0 / 255), gamma);
}

struct background {
    vec3 color, horizon;             /* equal when no horizon was given */
    const struct panorama *panorama; /* or NULL; it is multiplied by `color` */
};

struct light {
    const char *name; /* by which firmware may change it; or NULL */
    unsigned line;    /* in the scene file, for messages; 0 if it has none */
    bool distant;
    vec3 place;     /* its position or, when distant, the unit vector towards it */
    vec3 color;     /* at least 0 */
    double radius;  /* a length or, when distant, an angle below 90 */
    double falloff; /* the distance at which it has its colour; 0 for all */
    vec3 heading;   /* of a spot; of length 1 */
    double angle;   /* from one edge of a spot to the other; 0 if it shines all round */
};

enum paint_kind {
    PAINT_PLAIN,
    PAINT_CHECKER,
    PAINT_IMAGE,
    PAINT_MARBLE,
    PAINT_WOOD,
    PAINT_MESH /* the first colour, times a mesh's own and its texture's */
};

struct paint {
    enum paint_kind kind;
    vec3 colors[2];    /* a plain paint has only the first */
    double size;       /* of a square, of a tiled image's width, or between veins or rings */
    double turbulence; /* how far noise bends veins and rings, in units of `size`; at most 8 */
    struct bitmap image;
    struct texture texture;
};

/* The word that made a material; `matte` makes a mixed one. */
enum bsdf {
    BSDF_MIXED,
    BSDF_METAL,
    BSDF_GLASS,
    BSDF_PLASTIC,
    BSDF_LAMP
};

struct material {
    const char *name; /* or NULL */
    enum bsdf bsdf;
    double roughness; /* 0 to 1 */
    struct paint paint;
    double diffuse, specular, shine, reflect, transmit; /* at least 0 */
    double ior;                                         /* above 0 */
    double gloss, frost; /* half-angles, at most 90, of the cones of mirrored and refracted rays */
    vec3 emit;
    const double *emit_profile; /* factors, 0 to 1, in even steps from the normal to 90 degrees */
    size_t emit_profile_count;  /* 0 for even emission, else at least 2 */
    vec3 absorb;                /* inside, light falls as exp(-absorb * distance) */
    double bump, bump_size;     /* the bumps' typical slope, at most 1, and their width */
    /* For a board that cannot hold it: the same in its mean colour, and then a matt one. */
    const struct material *plainer;
};

/* The most that it gives off. A lamp's light is its paint. */
static inline vec3 emission_of(const struct material *material) {
    const vec3 *colors = material->paint.colors;
    return material->bsdf == BSDF_LAMP ? vec_max(colors[0], colors[1]) : material->emit;
}

struct sought_file {
    const char *path;
    struct file_stamp stamp;
    const struct sought_file *previous;
};

struct model {
    const char *path;                  /* for messages */
    const struct script_file *scripts; /* the last that was read; see location.h */
    const struct sought_file *sought;  /* the last that was read or looked for */
    struct scene_options options;
    struct picture_settings picture;
    struct camera camera;
    struct turntable turntable; /* with one, `camera` is that of the first frame */
    struct background background;
    struct weather weather;
    struct light *lights;
    size_t light_count;
    struct shape_list shapes; /* those that no other shape uses */
    bool has_names;
    bool has_plainer_materials;
    unsigned texture_side;  /* the longest among those of meshes */
    bool animated;          /* the file read `frame`, so other frames may differ */
    uint64_t source_hash;   /* of the bytes of every file that was read, and not of their names */
    double decoding_gamma;  /* that model_decode() uses; 0 while it has not been called */
    uint64_t contents_hash; /* of all that a script gave to any word but `camera` */
    bool slow;              /* to read; found by counting, so that every machine agrees */
    struct notes notes;
    struct arena *arena; /* owns everything above */
};

extern const struct material default_material;

#endif
