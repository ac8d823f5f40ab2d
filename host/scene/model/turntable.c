#include "host/scene/model/turntable.h"

/* Rodrigues's formula. */
static vec3 turned(vec3 way, vec3 axis, double angle) {
    const vec3 along = vec_scale(axis, vec_dot(way, axis));
    const vec3 across = vec_scale(vec_subtract(way, along), cos(angle));
    return vec_advance(vec_add(along, across), vec_cross(axis, way), sin(angle));
}

struct camera turntable_camera(const struct model *model, unsigned frame) {
    const struct turntable *table = &model->turntable;
    const double angle = 2 * M_PI * ((frame - 1) % table->frames) / table->frames;
    struct camera camera = model->camera;
    camera.from = vec_add(table->center,
                          turned(vec_subtract(camera.from, table->center), table->axis, angle));
    camera.at =
        vec_add(table->center, turned(vec_subtract(camera.at, table->center), table->axis, angle));
    camera.up = turned(camera.up, table->axis, angle);
    return camera;
}
