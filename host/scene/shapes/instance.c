/* Instances: another shape, moved, turned and scaled, evenly or not. */
#include "host/scene/shapes/shape.h"

static void read_instance(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_INSTANCE);
    shape->instance.shape = as_part(field(call, "shape"), shape, 1);
    shape->instance.transform = as_transform(call, true);
}

const struct word instance_words[] = {
    {"instance", "shape: shape, " STRETCHING_FIELDS ", " MOVING_SHAPE_FIELDS, read_instance},
    {0},
};

/* It never becomes an item: pack/flatten.c looks through it. */
const struct shape_type instance_type = {
    SHAPE_ESSENTIALS(NULL, at_zero, NULL),
};
