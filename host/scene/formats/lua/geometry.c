/* Fields that the words of several shapes share. */
#include "host/scene/formats/lua/words.h"
#include "host/scene/model/rotation.h"

struct box as_box(struct value call) {
    struct box box = {.min = as_vector(field(call, "min"))};
    box.max = as_vector(field(call, "max"));
    for (size_t axis = 0; axis < 3; axis++) {
        if (box.min.at[axis] >= box.max.at[axis]) {
            refuse(call, "`min` must be below `max` on every axis, but %c runs from %g to %g",
                   "xyz"[axis], box.min.at[axis], box.max.at[axis]);
        }
    }
    return box;
}

static vec3 as_scale(struct value scale, bool may_stretch) {
    if (!may_stretch || !is_table(scale)) {
        return vec_scale(vec(1, 1, 1), number_or(scale, POSITIVE, 1));
    }
    const vec3 factors = as_vector(scale);
    if (vec_least(factors) <= 0) {
        refuse(scale, "must be above 0 along every axis");
    }
    if (vec_largest(factors) > MODEL_MAX_STRETCH * vec_least(factors)) {
        refuse(scale, "may be at most %d times as large along one axis as along another",
               MODEL_MAX_STRETCH);
    }
    return factors;
}

struct transform as_transform(struct value table, bool may_stretch) {
    struct transform transform = {.axes = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}};
    const vec3 factors = as_scale(field(table, "scale"), may_stretch);
    transform.scale = vec_largest(factors);
    transform.move = vector_or(field(table, "move"), vec(0, 0, 0));
    vec3 degrees = vector_or(field(table, "rotate"), vec(0, 0, 0));
    for (size_t i = 0; i < 3; i++) {
        transform.axes[i] = vec_scale(rotate_by_degrees(transform.axes[i], degrees),
                                      factors.at[i] / transform.scale);
    }
    return transform;
}
