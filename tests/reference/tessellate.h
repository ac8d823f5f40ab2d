/* Cuts curved shapes into flat faces, so finely that no test picture shows them. */
#ifndef TESTS_REFERENCE_TESSELLATE_H
#define TESTS_REFERENCE_TESSELLATE_H

#include "host/scene/confine/arena.h"
#include "host/scene/model/shapes.h"

/* The same surface, with its patterns in the same place, as kinds that the reference traces. */
const struct shape *tessellate(struct arena *arena, const struct shape *shape);

#endif
