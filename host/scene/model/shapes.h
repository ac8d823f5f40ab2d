/* The shapes of a model, and the table of their kinds. Part of model.h. */
#ifndef HOST_SCENE_MODEL_SHAPES_H
#define HOST_SCENE_MODEL_SHAPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/scene/model/texture.h"
#include "host/scene/model/vector.h"

/* Each row is ROW(KIND, name, data). It makes the kind SHAPE_KIND and the member `name` of a shape,
 * and asks for `name_words` and `name_type` from shapes/name.c. */
#define SHAPE_KINDS(ROW)                                                                           \
    ROW(SPHERE, sphere, struct sphere)                                                             \
    ROW(PLANE, plane, struct plane)                                                                \
    ROW(POLYGON, polygon, struct polygon)                                                          \
    ROW(SPHEREFLAKE, sphereflake, struct sphereflake)                                              \
    ROW(CONE, cone, struct cone)                                                                   \
    ROW(DISC, disc, struct disc)                                                                   \
    ROW(LATHE, lathe, struct lathe)                                                                \
    ROW(PATCHES, patches, struct patches)                                                          \
    ROW(BOX, box, struct box)                                                                      \
    ROW(MESH, mesh, struct mesh)                                                                   \
    ROW(TERRAIN, terrain, const struct terrain *)                                                  \
    ROW(CSG, csg, struct csg)                                                                      \
    ROW(METABALLS, metaballs, struct metaballs)                                                    \
    ROW(VOLUME, volume, struct volume)                                                             \
    ROW(INSTANCE, instance, struct instance)                                                       \
    ROW(GROUP, group, struct group)

enum shape_kind {
#define AS_KIND(KIND, name, data) SHAPE_##KIND,
    SHAPE_KINDS(AS_KIND)
#undef AS_KIND
};

enum {
    MODEL_MAX_FLAKE_DEPTH = 8,
    MODEL_MAX_NESTING = 64, /* groups, instances and solids within each other, recursion included */
    MODEL_MAX_CORNERS = 65535, /* of one polygon */
    MODEL_MAX_PROFILE_POINTS = 4096,
    MODEL_MAX_STRETCH = 1000, /* the largest of an uneven scale over the least */
    MODEL_MAX_CSG_PARTS = 32,
    MODEL_MAX_METABALLS = 256,
    MODEL_MAX_METABALL_RATIO = 100, /* of the largest radius to the smallest */
    MODEL_MAX_GRID_SIDE = 512,
    MODEL_MAX_VOXELS = 1 << 24,
    MODEL_MAX_STOPS = 64
};

/* A point p goes to move + scale * (p.x * axes[0] + p.y * axes[1] + p.z * axes[2]). */
struct transform {
    vec3 axes[3]; /* a rotation or, if it is stretched, any matrix that makes nothing longer */
    double scale; /* above 0 */
    vec3 move;
};

struct shape_list {
    const struct shape **items;
    size_t count;
};

struct sphere {
    vec3 center;
    double radius; /* above 0 */
};

struct sphereflake {
    struct sphere root;
    unsigned depth;
};

struct plane {
    vec3 point, normal; /* a unit normal */
};

struct polygon {
    const vec3 *points;
    const vec3 *normals; /* one a point, of any length, or NULL */
    size_t count;        /* at least 3; a polygon without area is never seen */
};

struct disc {
    vec3 center, normal; /* a unit normal */
    double radius;       /* above 0 */
};

struct cone {
    vec3 ends[2];    /* distinct */
    double radii[2]; /* at least 0, and not both 0 */
    bool closed;     /* as it always is in a constructed solid */
};

/* A piece of a circle or a line, in a plane whose x is a radius and whose y is a height. */
struct arc {
    vec3 middle;
    double length;  /* above 0 */
    double heading; /* at its middle, in radians from +x towards +y */
    double turn;    /* of the heading from end to end: a right angle at most, either way */
};

/* A profile, turned about a unit axis. */
struct lathe {
    vec3 origin, axis;      /* heights count from the origin */
    const struct arc *arcs; /* end to end, with the inside on their left */
    size_t count;           /* at least 1 */
    bool closed;            /* it encloses a body, by itself or with the axis */
    double tube;            /* a torus's smaller radius, or else 0 */
};

/* The control points of a bicubic Bezier patch. Along a row is u, and its outside is u x v. */
struct net {
    vec3 points[4][4];
};

struct patches {
    const struct net *nets;
    size_t count; /* at least 1 */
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
    const struct uv *uvs;      /* one a point, or NULL; a PAINT_MESH uses these, */
    const struct rgba *colors; /* and these */
};

/* Up is +Z. */
struct terrain {
    vec3 center;          /* of its base */
    double size, height;  /* of a mountain */
    double radius, basin; /* the land lies between these distances from the centre */
    double roughness, detail;
    unsigned seed;
    double sea, grass_line, snow_line; /* above the base */
    vec3 grass, rock, snow;
    const struct material *water;
    double waves, wave_size;
};

/* Spheres about one centre, around a shape that is worked out from parts. */
struct shape_extent {
    vec3 center;
    double radius; /* that holds it: 0 if it is empty, INFINITY if it is endless */
    double reach;  /* that also holds all its parts */
};

/* A shape within a solid, and the way from its units to the solid's. */
struct placed {
    const struct shape *shape;
    struct transform transform;
};

/* In place of a next part: the answer. */
enum {
    OUT_OF_SOLID = -2,
    IN_SOLID = -1
};

struct csg_part {
    struct placed own;  /* a sphere, a box, a cone, a closed lathe or a plane */
    struct placed coat; /* whose material it shows; no shape if that is the whole solid's */
    int next[2];        /* the part to ask if a point is outside this one, and if it is inside */
};

enum csg_operation {
    CSG_UNION,
    CSG_INTERSECTION,
    CSG_DIFFERENCE
};

/* Constructive solid geometry. */
struct csg {
    enum csg_operation operation;
    struct shape_list shapes;     /* at least one */
    const struct csg_part *parts; /* what those come down to */
    size_t part_count;
    struct shape_extent extent;
};

/* At a distance d its potential is strength * exp(sharpness * (1 - (d / radius)^2)). */
struct metaball {
    vec3 center;
    double radius, strength;
};

/* The surface lies where the potentials add up to 1. */
struct metaballs {
    const struct metaball *balls;
    size_t count;
    double sharpness;
    struct shape_extent extent;
};

struct stop {
    double value;
    double density; /* light falls as exp(-density * distance) */
    vec3 color, emit;
};

/* The outer voxels lie on the faces of the box. */
struct volume {
    struct box box;
    unsigned count[3];
    const uint8_t *voxels;    /* along X, then Y, then Z */
    const struct stop *stops; /* their values are whole, from 0 to 255, and never fall */
    size_t stop_count;        /* 0 for the surface at 127.5, around the larger values */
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
    const char *name; /* of a sphere or an instance that no other shape uses; or NULL */
    unsigned line;    /* in the scene file, for messages; 0 if it has none */
    const struct material *material; /* NULL takes the user's, and at the top the default */
    vec3 motion; /* how far a sphere or an instance moves while the shutter is open */
    union {
#define AS_MEMBER(KIND, name, data) data name;
        SHAPE_KINDS(AS_MEMBER)
#undef AS_MEMBER
    };
};

#endif
