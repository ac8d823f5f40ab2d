/* Applies and joins transforms. */
#ifndef HOST_SCENE_MODEL_TRANSFORM_H
#define HOST_SCENE_MODEL_TRANSFORM_H

#include <stdbool.h>

#include "host/scene/model/shapes.h"

#define UNMOVED ((struct transform){{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, 1, {{0, 0, 0}}})

static inline vec3 turn(const struct transform *by, vec3 direction) {
    vec3 turned = vec_scale(by->axes[0], direction.x);
    return vec_advance(vec_advance(turned, by->axes[1], direction.y), by->axes[2], direction.z);
}

static inline vec3 place(const struct transform *by, vec3 point) {
    return vec_advance(by->move, turn(by, point), by->scale);
}

/* The point that place() would take there. */
static inline vec3 place_back(const struct transform *by, vec3 point) {
    vec3 offset = vec_scale(vec_subtract(point, by->move), 1 / by->scale);
    return vec(vec_dot(offset, by->axes[0]), vec_dot(offset, by->axes[1]),
               vec_dot(offset, by->axes[2]));
}

/* `inner` first. */
static inline struct transform compose(const struct transform *outer,
                                       const struct transform *inner) {
    return (struct transform){
        {turn(outer, inner->axes[0]), turn(outer, inner->axes[1]), turn(outer, inner->axes[2])},
        outer->scale * inner->scale,
        place(outer, inner->move)};
}

static inline bool turns(const struct transform *by) {
    return by->axes[0].x != 1 || by->axes[1].y != 1 || by->axes[2].z != 1;
}

static inline double radians(double degrees) {
    return degrees * (M_PI / 180);
}

#endif
