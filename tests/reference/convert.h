/* Turns a model into the reference tracer's world. */
#ifndef TESTS_REFERENCE_CONVERT_H
#define TESTS_REFERENCE_CONVERT_H

#include "host/scene/confine/arena.h"
#include "host/scene/model/model.h"
#include "tests/reference/world.h"

/* The world lies in the arena. NULL if the model has what the reference tracer does not draw. */
const struct world *world_of_model(struct arena *arena, const struct model *model, unsigned width,
                                   unsigned height, struct error *error);

#endif
