/* Constructive solid geometry for the reference tracer, as a tree that is walked along each ray. */
#ifndef TESTS_REFERENCE_CSG_H
#define TESTS_REFERENCE_CSG_H

#include "host/scene/model/shapes.h"
#include "tests/reference/world.h"

enum {
    WORLD_MAX_OPERANDS = MODEL_MAX_CSG_PARTS
};

/* A shape that has a material, in a solid's coordinates: its pattern runs on across other parts. */
struct world_coat {
    const struct world_material *material;
    struct transform frame;
    vec3 origin; /* of the pattern, in that frame */
    bool is_sphere;
};

struct world_csg {
    enum csg_operation operation;
    /* Each holds one object: a plane, or anything that is closed and has outward normals. */
    const struct world_set *operands[WORLD_MAX_OPERANDS];
    size_t count;
    struct world_coat own; /* for faces without a material; its own is the solid's, or inherited */
    struct world_coat cut; /* for those of all operands but the first, if it has a material */
};

#endif
