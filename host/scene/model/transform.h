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

/* Whether it scales unevenly. */
static inline bool is_stretched(const struct transform *by) {
    const vec3 *axes = by->axes;
    return vec_dot(axes[0], vec_cross(axes[1], axes[2])) < 1 - 1e-9;
}

/* The transform whose axes are the rows of the inverse of this one's. It turns gradients. */
static inline struct transform dual(const struct transform *by) {
    struct transform dual = *by;
    for (size_t i = 0; i < 3 && is_stretched(by); i++) {
        const vec3 across = vec_cross(by->axes[(i + 1) % 3], by->axes[(i + 2) % 3]);
        dual.axes[i] = vec_scale(across, 1 / vec_dot(across, by->axes[i]));
    }
    return dual;
}

/* Its axes make nothing shorter by more than this factor: 1, unless it is stretched. */
static inline double squeeze(const struct transform *by) {
    const struct transform rows = dual(by);
    return is_stretched(by) ? vec_length(vec(vec_length(rows.axes[0]), vec_length(rows.axes[1]),
                                             vec_length(rows.axes[2])))
                            : 1;
}

static inline vec3 turn_normal(const struct transform *by, vec3 normal) {
    const struct transform rows = dual(by);
    return is_stretched(by) ? vec_unit(turn(&rows, normal)) : turn(by, normal);
}

/* How far a unit ball reaches along X, Y and Z, once it is turned. With a unit `normal`, the same
 * for a disc. */
static inline vec3 turned_reach(const struct transform *by, const vec3 *normal) {
    vec3 reach = vec(1, 1, 1);
    for (size_t i = 0; i < 3 && (normal || is_stretched(by)); i++) {
        const vec3 row = vec(by->axes[0].at[i], by->axes[1].at[i], by->axes[2].at[i]);
        reach.at[i] = vec_length(normal ? vec_cross(row, *normal) : row);
    }
    return reach;
}

/* The point that place() would take there. */
static inline vec3 place_back(const struct transform *by, vec3 point) {
    vec3 offset = vec_scale(vec_subtract(point, by->move), 1 / by->scale);
    const struct transform rows = dual(by);
    return vec(vec_dot(offset, rows.axes[0]), vec_dot(offset, rows.axes[1]),
               vec_dot(offset, rows.axes[2]));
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
