/* Implicit shapes as docs/solids.md defines them, in doubles and with no thought for speed. */
#ifndef TESTS_SHAPES_FIELD_H
#define TESTS_SHAPES_FIELD_H

#include "host/scene/model/model.h"

/* Above 0 within a shape, and below 0 outside it. That of a solid is at most the distance to its
 * surface, that of blobs is their sum less 1, and that of a volume is in steps of a voxel. */
double field_at(const struct shape *shape, vec3 point);

#endif
