/* Axis-aligned boxes. */
#include "host/scene/shapes/shape.h"

static void read_box(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_BOX);
    shape->box = as_box(call);
}

static void bound_box(const struct item *item, struct hull *hull) {
    hull_add_box(hull, item->shape->box);
}

static vec3 box_origin(const struct shape *shape) {
    return shape->box.min;
}

static void pack_box(struct site *site, const struct item *item, const struct transform *space) {
    vec3 min = place(space, item->shape->box.min);
    vec3 max = place(space, item->shape->box.max);
    if (large_enough(site, item, vec_largest(vec_subtract(max, min)) / 2)) {
        rq_box record = {record_head(site, item, space, RQ_KIND_BOX, RQ_BOXES), to_point(min),
                         to_point(max)};
        bytes_add(site->records, &record, sizeof record);
    }
}

static double shortest_side(const struct shape *shape) {
    return vec_least(vec_subtract(shape->box.max, shape->box.min));
}

static double box_winding(const struct item *item, vec3 point) {
    const struct box *box = &item->shape->box;
    return vec_least(vec_min(vec_subtract(point, box->min), vec_subtract(box->max, point))) > 0;
}

const struct word box_words[] = {
    {"box", "min: vector, max: vector, " SHAPE_FIELDS, read_box},
    {0},
};

const struct shape_type box_type = {
    SHAPE_ESSENTIALS(bound_box, box_origin, pack_box),
    .axis_aligned = true,
    .thickness = shortest_side,
    .winding = box_winding,
};
