/* Spheres. */
#include "host/scene/shapes/shape.h"

struct sphere as_sphere(struct value call) {
    struct sphere sphere = {.center = as_vector(field(call, "center"))};
    sphere.radius = as_number(field(call, "radius"), POSITIVE);
    return sphere;
}

static void read_sphere(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_SPHERE);
    shape->sphere = as_sphere(call);
}

static void bound_sphere(const struct item *item, struct hull *hull) {
    hull_add(hull, item->shape->sphere.center, item->shape->sphere.radius);
}

static vec3 sphere_origin(const struct shape *shape) {
    return shape->sphere.center;
}

static void pack_sphere(struct site *site, const struct item *item, const struct transform *space) {
    const struct sphere *sphere = &item->shape->sphere;
    if (large_enough(site, item, sphere->radius * space->scale)) {
        rq_sphere record = {record_head(site, item, space, RQ_KIND_SPHERE, 0),
                            to_ball(place(space, sphere->center), sphere->radius * space->scale)};
        record.record.flags = hollow_flag(site, item, &record.ball);
        bytes_add(site->records, &record, sizeof record);
    }
}

bool sphere_holds(const struct sphere *sphere, vec3 point) {
    return vec_length(vec_subtract(point, sphere->center)) < sphere->radius * (1 - 1e-9);
}

static double sphere_winding(const struct item *item, vec3 point) {
    return sphere_holds(&item->shape->sphere, point);
}

const struct word sphere_words[] = {
    {"sphere", "center: vector, radius: number, " MOVING_SHAPE_FIELDS, read_sphere},
    {0},
};

const struct shape_type sphere_type = {
    SHAPE_ESSENTIALS(bound_sphere, sphere_origin, pack_sphere),
    .cheap = true,
    .winding = sphere_winding,
};
