/* One shape, as the model has it and as a board does. */
#ifndef TESTS_SHAPES_SPECIMEN_H
#define TESTS_SHAPES_SPECIMEN_H

#include "core/rayquilt.h"
#include "core/shapes/traversal.h"
#include "host/scene/model/model.h"

struct specimen {
    struct model *model;
    rq_scene *scene;
    rq_workspace workspace;
    rq_tracer *work; /* within it */
    vec3 origin;     /* the model's, in world units */
    double scale;    /* world units to one of the model's */
};

/* Calls a function of tests/shapes/random_shapes.lua with a seed. The world holds all within `span`
 * of the origin. The result lasts until the next call. */
struct specimen *specimen_of(const char *function, unsigned seed, double span);

#endif
