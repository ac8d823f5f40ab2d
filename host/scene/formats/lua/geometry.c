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

struct transform as_transform(struct value table) {
    struct transform transform = {.axes = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}};
    transform.scale = number_or(field(table, "scale"), POSITIVE, 1);
    transform.move = vector_or(field(table, "move"), vec(0, 0, 0));
    vec3 degrees = vector_or(field(table, "rotate"), vec(0, 0, 0));
    for (size_t i = 0; i < 3; i++) {
        transform.axes[i] = rotate_by_degrees(transform.axes[i], degrees);
    }
    return transform;
}
