#include "tests/shapes/field.h"

static double in_box(struct box box, vec3 point) {
    vec3 room = vec_min(vec_subtract(point, box.min), vec_subtract(box.max, point));
    return fmin(room.x, fmin(room.y, room.z));
}

static double in_cone(const struct cone *cone, vec3 point) {
    vec3 axis = vec_subtract(cone->ends[1], cone->ends[0]);
    double length = vec_length(axis);
    vec3 offset = vec_subtract(point, cone->ends[0]);
    double height = vec_dot(offset, axis) / length;
    double slope = (cone->radii[1] - cone->radii[0]) / length;
    double across = vec_length(vec_advance(offset, axis, -height / length));
    return fmin((cone->radii[0] + slope * height - across) / hypot(1, slope),
                fmin(height, length - height));
}

static double in_solid(const struct csg *solid, vec3 point) {
    double field = field_at(solid->shapes.items[0], point);
    for (size_t i = 1; i < solid->shapes.count; i++) {
        double other = field_at(solid->shapes.items[i], point);
        field = solid->operation == CSG_UNION
                    ? fmax(field, other)
                    : fmin(field, solid->operation == CSG_DIFFERENCE ? -other : other);
    }
    return field;
}

static double in_blobs(const struct metaballs *blobs, vec3 point) {
    double sum = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        const struct metaball *ball = &blobs->balls[i];
        vec3 offset = vec_scale(vec_subtract(point, ball->center), 1 / ball->radius);
        sum += ball->strength * fmax(exp(-blobs->sharpness * vec_dot(offset, offset)) - 0x1p-16, 0);
    }
    return sum / (exp(-blobs->sharpness) - 0x1p-16) - 1;
}

static double in_volume(const struct volume *volume, vec3 point) {
    double sum = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        double weight = 1;
        size_t index = 0;
        for (size_t axis = 3; axis-- > 0;) {
            double low = volume->box.min.at[axis];
            double share = (point.at[axis] - low) / (volume->box.max.at[axis] - low);
            double place = fmax(0, fmin(share, 1 - 1e-12)) * (volume->count[axis] - 1);
            size_t voxel = (size_t)place + (corner >> axis & 1);
            weight *= 1 - fabs(place - (double)voxel);
            index = index * volume->count[axis] + voxel;
        }
        sum += weight * volume->voxels[index];
    }
    return fmin(sum - 127.5, 1e4 * in_box(volume->box, point));
}

static double in_instance(const struct instance *instance, vec3 point) {
    const struct transform *by = &instance->transform;
    vec3 offset = vec_scale(vec_subtract(point, by->move), 1 / by->scale);
    return field_at(instance->shape, vec(vec_dot(offset, by->axes[0]), vec_dot(offset, by->axes[1]),
                                         vec_dot(offset, by->axes[2])));
}

double field_at(const struct shape *shape, vec3 point) {
    switch (shape->kind) {
    case SHAPE_SPHERE:
        return shape->sphere.radius - vec_length(vec_subtract(point, shape->sphere.center));
    case SHAPE_PLANE:
        return vec_dot(vec_subtract(shape->plane.point, point), shape->plane.normal);
    case SHAPE_BOX:
        return in_box(shape->box, point);
    case SHAPE_CONE:
        return in_cone(&shape->cone, point);
    case SHAPE_INSTANCE:
        return in_instance(&shape->instance, point);
    case SHAPE_CSG:
        return in_solid(&shape->csg, point);
    case SHAPE_METABALLS:
        return in_blobs(&shape->metaballs, point);
    case SHAPE_VOLUME:
        return in_volume(&shape->volume, point);
    case SHAPE_POLYGON:
    case SHAPE_DISC:
    case SHAPE_LATHE:
    case SHAPE_PATCHES:
    case SHAPE_SPHEREFLAKE:
    case SHAPE_MESH:
    case SHAPE_TERRAIN:
    case SHAPE_GROUP:
        break;
    }
    return NAN;
}
