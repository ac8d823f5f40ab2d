/* Discs. */
#include "host/scene/shapes/shape.h"

static void read_disc(struct value call) {
    struct disc *disc = &word_shape(call, SHAPE_DISC)->disc;
    disc->center = as_vector(field(call, "center"));
    disc->normal = as_direction(field(call, "normal"));
    disc->radius = as_number(field(call, "radius"), POSITIVE);
}

static void bound_disc(const struct item *item, struct hull *hull) {
    hull_add_disc(hull, item->shape->disc);
}

static vec3 disc_origin(const struct shape *shape) {
    return shape->disc.center;
}

static vec3 disc_normal(const struct shape *shape) {
    return shape->disc.normal;
}

void write_disc(struct site *site, const struct item *item, const struct transform *space,
                struct disc disc) {
    vec3 center = place(space, disc.center);
    vec3 normal = turn(space, disc.normal);
    if (large_enough(site, item, disc.radius * space->scale)) {
        rq_disc record = {{record_head(site, item, space, RQ_KIND_DISC, RQ_DISCS),
                           to_direction(normal),
                           flat_offset(site, item, normal, vec_dot(normal, center))},
                          to_ball(center, disc.radius * space->scale)};
        bytes_add(site->records, &record, sizeof record);
    }
}

static void pack_disc(struct site *site, const struct item *item, const struct transform *space) {
    write_disc(site, item, space, item->shape->disc);
}

const struct word disc_words[] = {
    {"disc", "center: vector, normal: vector, radius: number, " SHAPE_FIELDS, read_disc},
    {0},
};

const struct shape_type disc_type = {
    SHAPE_ESSENTIALS(bound_disc, disc_origin, pack_disc),
    .normal = disc_normal,
    .cheap = true,
};
