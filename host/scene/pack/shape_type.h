/* What the packer asks of a kind of shape. The answers are in shapes/, one file for each kind. */
#ifndef HOST_SCENE_PACK_SHAPE_TYPE_H
#define HOST_SCENE_PACK_SHAPE_TYPE_H

#include "host/scene/model/shapes.h"

#include <stdbool.h>

struct bounds;
struct hull;
struct item;
struct packer;
struct site;

struct shape_type {
    /* Calls hull_add() for a few balls, in the shape's own units, whose convex hull holds it. */
    void (*bound)(const struct item *item, struct hull *hull);
    /* Where a pattern on it starts. */
    vec3 (*origin)(const struct shape *shape);
    /* Adds its records, or rejects it. `space` leads from the shape's own units to the world's. */
    void (*pack)(struct site *site, const struct item *item, const struct transform *space);

    /* The rest may be left out. */

    /* How many items it becomes, if not 1. */
    size_t (*pieces)(struct packer *packer, const struct shape *shape);
    /* The box around all its pieces in the item's list, for the word `bounds`, if that around
     * `bound`'s balls is too roomy. It must be there if `pieces` uses its packer. */
    struct bounds (*tight_bounds)(const struct item *item);
    /* How many primitives a user would count in one item, if not 1. */
    double (*primitives)(const struct shape *shape);
    /* Whether a copy of it would be larger than an instance. */
    bool (*worth_sharing)(const struct shape *shape);
    /* Of a shape that lies in one plane, and so takes patterns in that plane. */
    vec3 (*normal)(const struct shape *shape);
    /* Of a shape that is turned about one, and so takes an image around that. */
    vec3 (*axis)(const struct shape *shape);
    /* Its least thickness, where that can be far below its size. */
    double (*thickness)(const struct shape *shape);
    /* Of a piece that is a flat face, and may bound a body with others. It may use `room`. */
    struct polygon (*outline)(const struct item *item, vec3 room[3]);
    /* 1 if it encloses a point and 0 if not, added up over its pieces; the sign does not matter. */
    double (*winding)(const struct item *item, vec3 point);
    /* The most that it gives off, other than through its own material. */
    double (*emission)(const struct shape *shape);

    bool axis_aligned; /* its record cannot be turned, so that takes an instance */
    bool charted;      /* the core notes a hit's place on it, which an image follows */
    bool cheap;        /* a miss costs a board no more than a sphere's does */
    bool facet;        /* among many, a few may be too small to see */
};

/* Starts a shape_type, so that none compiles without these three. */
#define SHAPE_ESSENTIALS(bounder, origin_finder, writer)                                           \
    .bound = (bounder), .origin = (origin_finder), .pack = (writer)

/* For `origin` and `worth_sharing`. */
static inline vec3 at_zero(const struct shape *shape) {
    (void)shape;
    return vec(0, 0, 0);
}

static inline bool always(const struct shape *shape) {
    (void)shape;
    return true;
}

#endif
