#include "host/scene/model/figure.h"

#include "core/figures/format.h"
#include "host/scene/pack/space.h"

static struct wall wall_through(const struct transform *by, vec3 point, vec3 normal) {
    vec3 turned = turn(by, normal);
    return (struct wall){turned, vec_dot(turned, place(by, point))};
}

size_t walls_of(const struct placed *part, struct wall walls[6]) {
    const struct shape *shape = part->shape;
    const struct transform *by = &part->transform;
    if (shape->kind == SHAPE_PLANE) {
        walls[0] = wall_through(by, shape->plane.point, shape->plane.normal);
        return 1;
    }
    if (shape->kind == SHAPE_CONE) {
        const vec3 *ends = shape->cone.ends;
        walls[0] = wall_through(by, ends[0], vec_unit(vec_subtract(ends[0], ends[1])));
        walls[1] = wall_through(by, ends[1], vec_unit(vec_subtract(ends[1], ends[0])));
        return 2;
    }
    if (shape->kind == SHAPE_BOX) {
        for (size_t axis = 0; axis < 3; axis++) {
            vec3 normal = UNMOVED.axes[axis];
            walls[2 * axis] = wall_through(by, shape->box.min, vec_scale(normal, -1));
            walls[2 * axis + 1] = wall_through(by, shape->box.max, normal);
        }
        return 6;
    }
    return 0;
}

double blob_reach(double sharpness) {
    return sqrt(RQ_BLOB_HALVINGS * M_LN2 / sharpness);
}
