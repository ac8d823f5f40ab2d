/* The model's figures: shapes that a board works out along the ray. */
#ifndef HOST_SCENE_MODEL_FIGURE_H
#define HOST_SCENE_MODEL_FIGURE_H

#include "host/scene/model/model.h"

enum {
    MODEL_MAX_SOLID_PARTS = 32,
    MODEL_MAX_BLOBS = 256,
    MODEL_MAX_BLOB_RATIO = 100, /* of the largest radius to the smallest */
    MODEL_MAX_GRID_SIDE = 512,
    MODEL_MAX_VOXELS = 1 << 24,
    MODEL_MAX_STOPS = 64
};

/* The points p with normal . p <= offset. */
struct wall {
    vec3 normal;
    double offset;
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

struct solid_part {
    struct placed own;  /* a sphere, a box, a cone or a plane */
    struct placed coat; /* whose material it shows; no shape if that is the whole solid's */
    int next[2];        /* the part to ask if a point is outside this one, and if it is inside */
};

enum solid_operation {
    SOLID_UNION,
    SOLID_INTERSECTION,
    SOLID_DIFFERENCE
};

struct solid {
    enum solid_operation operation;
    struct shape_list shapes;       /* at least one */
    const struct solid_part *parts; /* what those come down to */
    size_t part_count;
};

/* At a distance d its potential is strength * exp(sharpness * (1 - (d / radius)^2)). */
struct blob {
    vec3 center;
    double radius, strength;
};

/* The surface lies where the potentials add up to 1. */
struct blobs {
    const struct blob *balls;
    size_t count;
    double sharpness;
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

enum figure_kind {
    FIGURE_SOLID,
    FIGURE_BLOBS,
    FIGURE_VOLUME
};

struct figure {
    enum figure_kind kind;
    vec3 anchor; /* where a pattern on it starts, unless it is a solid */
    vec3 center;
    double radius;    /* that holds it: 0 if it is empty, INFINITY if it is endless */
    double reach;     /* that also holds all that it is computed from */
    double brightest; /* of what its parts give off */
    union {
        struct solid solid;
        struct blobs blobs;
        struct volume volume;
    };
};

/* The flat faces of a solid's part. Returns their number. */
size_t walls_of(const struct placed *part, struct wall walls[6]);

/* How many radii from its centre a blob's potential ends. */
double blob_reach(double sharpness);

#endif
