/* Works out what a tree of unions, intersections and differences comes down to. */
#ifndef HOST_SCENE_MODEL_SOLID_H
#define HOST_SCENE_MODEL_SOLID_H

#include "host/scene/model/figure.h"

/* What a solid or a group is made of; a group counts as a union. False for any other shape. */
bool as_solid(const struct shape *shape, struct solid *solid);

/* Stops counting once it is past MODEL_MAX_SOLID_PARTS. */
size_t count_parts(const struct shape *shape);

/* Fills in that many parts. */
void list_parts(const struct shape *shape, struct solid_part *parts);

/* solid_bounds.c: fills in centre, radius and reach, for a shape whose parts are listed. */
void bound_solid(const struct shape *shape, struct figure *figure);

#endif
