/* Fields that the words of several shapes share. */
#include "host/scene/formats/lua/words.h"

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

/* Exact at right angles, so that turned boxes still meet. */
static double sine_of_degrees(double degrees) {
    double angle = remainder(degrees, 360);
    return fabs(angle) == 180 ? 0 : sin(angle * M_PI / 180);
}

static vec3 turn_about_axis(vec3 point, size_t axis, double degrees) {
    double sine = sine_of_degrees(degrees);
    double cosine = sine_of_degrees(degrees + 90);
    size_t u = (axis + 1) % 3;
    size_t v = (axis + 2) % 3;
    vec3 turned = point;
    turned.at[u] = cosine * point.at[u] - sine * point.at[v];
    turned.at[v] = sine * point.at[u] + cosine * point.at[v];
    return turned;
}

vec3 rotate_by_degrees(vec3 point, vec3 degrees) {
    for (size_t axis = 0; axis < 3; axis++) {
        point = turn_about_axis(point, axis, degrees.at[axis]);
    }
    return point;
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
