/* Rounds into the core's formats. A "space" is the transform from an author's units to those of a
 * world. */
#ifndef HOST_SCENE_PACK_SPACE_H
#define HOST_SCENE_PACK_SPACE_H

#include "core/scene/scene.h"
#include "host/scene/model/model.h"
#include "host/scene/model/transform.h"

static inline int32_t to_whole(double value) {
    return (int32_t)lround(fmax(-INT32_MAX, fmin(value, INT32_MAX)));
}

static inline rq_unit to_unit(double value) {
    return to_whole(value * RQ_ONE);
}

static inline rq_point to_point(vec3 point) {
    return (rq_point){{to_whole(point.x), to_whole(point.y), to_whole(point.z)}};
}

static inline rq_direction to_direction(vec3 direction) {
    return to_point(vec_scale(direction, RQ_ONE));
}

static inline vec3 from_point(rq_point point) {
    return vec(point.x, point.y, point.z);
}

static inline rq_share to_share(double value) {
    return (rq_share)lround(fmax(0, fmin(value * RQ_ALL, UINT16_MAX)));
}

static inline rq_log to_log(double amount) {
    return to_whole(fmax(-200, fmin(log2(amount), 200)) * 0x10000);
}

static inline void to_coarse_direction(vec3 direction, int16_t parts[3]) {
    for (int axis = 0; axis < 3; axis++) {
        parts[axis] = (int16_t)lround(direction.at[axis] * RQ_ALL);
    }
}

#endif
