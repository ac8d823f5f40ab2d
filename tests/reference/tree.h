/* The reference tracer's bounding trees: split at the median, along the widest axis. */
#ifndef TESTS_REFERENCE_TREE_H
#define TESTS_REFERENCE_TREE_H

#include "host/scene/confine/arena.h"
#include "tests/reference/world.h"

/* A set with its bounds, which reach REAL_FAR if it holds a plane. */
struct bounded_set {
    struct world_set set; /* first, so that one's address is the other's */
    struct world_box bounds;
};

/* Copies the objects. The sets of their instances must have come from here too. */
const struct bounded_set *bounded_set_create(struct arena *arena,
                                             const struct world_object *objects, size_t count);

#endif
