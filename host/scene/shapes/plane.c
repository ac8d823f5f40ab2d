/* Endless planes. */
#include "host/scene/shapes/shape.h"

static void read_plane(struct value call) {
    struct plane *plane = &word_shape(call, SHAPE_PLANE)->plane;
    plane->point = as_vector(field(call, "point"));
    plane->normal = as_direction(field(call, "normal"));
}

static vec3 plane_origin(const struct shape *shape) {
    return shape->plane.point;
}

static vec3 plane_normal(const struct shape *shape) {
    return shape->plane.normal;
}

static void pack_plane(struct site *site, const struct item *item, const struct transform *space) {
    const struct plane *plane = &item->shape->plane;
    vec3 normal = turn_normal(space, plane->normal);
    rq_plane record = {
        record_head(site, item, space, RQ_KIND_PLANE, RQ_PLANES), to_direction(normal),
        flat_offset(site, item, normal, vec_dot(normal, place(space, plane->point)))};
    bytes_add(site->records, &record, sizeof record);
}

const struct word plane_words[] = {
    {"plane", "point: vector, normal: vector, " SHAPE_FIELDS, read_plane},
    {0},
};

/* It has no bounds: the packer keeps planes in a list of their own. */
const struct shape_type plane_type = {
    SHAPE_ESSENTIALS(NULL, plane_origin, pack_plane),
    .tight_bounds = bounds_as_solid,
    .normal = plane_normal,
};
