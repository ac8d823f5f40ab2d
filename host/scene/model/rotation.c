#include "host/scene/model/rotation.h"

#include <stddef.h>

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
