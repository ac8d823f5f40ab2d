/* A scene as the reference tracer walks it. It is all constant data, and shapes.c, surface.c,
 * walk.c and trace.c use no heap and no I/O, so the four also build for a microcontroller. */
#ifndef TESTS_REFERENCE_WORLD_H
#define TESTS_REFERENCE_WORLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "tests/reference/real.h"

/* With 0, blur, emission, gathering, absorption, textures and solids cost nothing, and no other
 * file is needed. */
#ifndef REFERENCE_EFFECTS
#define REFERENCE_EFFECTS 1
#endif

struct world_texture {
    enum {
        WORLD_IMAGE,
        WORLD_MARBLE,
        WORLD_WOOD
    } kind;
    real size, turbulence, gamma;
    unsigned width, height;
    const uint8_t *rgb;
};

enum world_bsdf {
    WORLD_MIXED,
    WORLD_METAL,
    WORLD_GLASS,
    WORLD_PLASTIC,
    WORLD_LAMP
};

struct world_material {
    triple colors[2];
    real checker_size; /* 0 for the first colour alone */
    real diffuse, specular, shine, reflect, transmit, ior;
    real gloss, frost; /* radians */
    triple emit, absorb;
    const real *emit_profile;
    size_t emit_profile_count;
    const struct world_texture *texture; /* or NULL */
    enum world_bsdf bsdf;                /* all but the first are only for paths */
    real roughness;
};

struct world_sphere {
    triple center;
    real radius;
    unsigned depth; /* generations of a sphereflake below this sphere */
};

struct world_flat {
    const triple *points;  /* a plane has only one */
    const triple *normals; /* or NULL */
    size_t count;
    triple normal;
    bool in_mesh;
};

struct world_cone {
    triple base, axis;
    real height, radius; /* at the base */
    real slope;          /* growth of the radius along the axis */
};

struct world_box {
    triple min, max;
};

struct world_instance {
    const struct world_set *set;
    triple axes[3], move;
    triple rows[3]; /* of the inverse of `axes`, which differ if it is stretched */
    real scale;
};

enum world_kind {
    WORLD_SPHERE,
    WORLD_PLANE,
    WORLD_POLYGON,
    WORLD_CONE,
    WORLD_BOX,
    WORLD_INSTANCE,
    WORLD_CSG
};

struct world_object {
    enum world_kind kind;
    const struct world_material *material; /* NULL takes that of the instance around it */
    triple motion;
    union {
        struct world_sphere sphere;
        struct world_flat flat;
        struct world_cone cone;
        struct world_box box;
        struct world_instance instance;
        const struct world_csg *csg;
    };
};

/* A bounding tree lies in depth-first order. */
struct world_node {
    struct world_box bounds;
    size_t size;                       /* of its subtree, in nodes */
    const struct world_object *object; /* at a leaf */
};

struct world_set {
    const struct world_object *loose; /* tested one by one: the endless, or a handful */
    size_t loose_count;
    const struct world_node *tree; /* or NULL */
};

struct world_light {
    bool distant;
    triple place, color;
    real radius;              /* when distant, in radians */
    real falloff, half_angle; /* or 0 */
    triple heading;
};

struct world {
    triple eye, forward, right, up;
    real pitch; /* between pixels, at distance 1 */
    real aperture, focus;
    unsigned width, height, depth, gather;
    real ambient, exposure, gamma;
    triple zenith, sky, horizon;
    const struct world_light *lights;
    size_t light_count;
    const struct world_material *default_material;
    const struct world_set *set;
    bool paths, filmic;
};

struct world_ray {
    triple origin, direction; /* a unit direction */
    real near;                /* hits up to here are the surface that it leaves */
    real time;                /* 0 to 1 while the shutter is open */
};

/* A point, as a texture sees it. */
struct world_place {
    triple offset; /* from where the shape's pattern starts, in its own units */
    triple front;  /* the normal of a flat shape, or else zero */
    bool on_sphere;
};

struct world_hit {
    real distance;
    /* The object, until its surface is described, and of a sphereflake the one sphere. */
    const struct world_object *object;
    triple center;
    /* The surface. */
    const struct world_material *material;
    triple outward, smooth; /* unit normals on the same side */
    triple pattern;         /* the point in a checker's coordinates */
    struct world_place place[REFERENCE_EFFECTS];
};

/* shapes.c, for all but instances and solids. A hit before `hit->distance` replaces it. */
bool world_meet(const struct world_object *object, const struct world_ray *ray,
                struct world_hit *hit);

/* surface.c */
void world_describe(const struct world_ray *ray, struct world_hit *hit);

/* csg.c. The hit comes back described. */
bool world_meet_csg(const struct world_csg *solid, const struct world_ray *ray,
                    struct world_hit *hit);

/* texture.c */
triple world_texture_color(const struct world_material *material, const struct world_place *place);

/* walk.c */
bool world_nearest(const struct world_set *set, const struct world_ray *ray, struct world_hit *hit);
bool world_blocks(const struct world_set *set, const struct world_ray *ray, real distance);

/* Where a ray's own coordinates are those of a moving object at time 0. */
static inline triple world_origin_for(const struct world_object *object,
                                      const struct world_ray *ray) {
    return REFERENCE_EFFECTS ? along(ray->origin, object->motion, -ray->time) : ray->origin;
}

/* How long a unit of an instance's set is outside it, in some direction. */
static inline real world_scale_along(const struct world_instance *instance, triple direction) {
    triple inner = into_axes(instance->rows, direction);
    return instance->scale / real_root(dot(inner, inner));
}

/* The ray in the coordinates of an instance's set. */
static inline struct world_ray world_ray_within(const struct world_object *object,
                                                const struct world_ray *ray) {
    const struct world_instance *instance = &object->instance;
    triple offset = minus(world_origin_for(object, ray), instance->move);
    return (struct world_ray){
        .origin = scaled(into_axes(instance->rows, offset), 1 / instance->scale),
        .direction = unit(into_axes(instance->rows, ray->direction)),
        .near = ray->near / world_scale_along(instance, ray->direction),
        .time = ray->time,
    };
}

struct ray_counts {
    unsigned long eye_hits, reflected, refracted, shadow;
};

struct tracer {
    const struct world *world;
    struct ray_counts counts;
    uint64_t chance;
};

/* trace.c. One sample passes through the pixel's centre; more are jittered. */
void trace_pixel(struct tracer *tracer, unsigned x, unsigned y, unsigned samples, uint8_t rgb[3]);

#endif
