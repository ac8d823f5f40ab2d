/* Groups of shapes, which may hold smaller copies of themselves. */
#include "host/scene/shapes/shape.h"

static void read_copies(struct value call, struct group *group) {
    struct value list = field(call, "copies");
    group->copy_count = list_length(list, 0, READ_MAX_COPIES, "copies");
    struct transform *copies = word_allocate(call, group->copy_count, sizeof *copies);
    for (size_t i = 0; i < group->copy_count; i++) {
        check_fields(item(list, i), TRANSFORM_FIELDS);
        copies[i] = as_transform(item(list, i), false);
    }
    group->copies = copies;
    unsigned depth = as_whole(field(call, "depth"), 0, MODEL_MAX_NESTING - 1);
    group->depth = group->copy_count ? depth : 0;
}

static void read_group(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_GROUP);
    struct group *group = &shape->group;
    if (is_given(field(call, "copies"))) {
        read_copies(call, group);
    } else if (whole_or(field(call, "depth"), 0, MODEL_MAX_NESTING - 1, 0) > 0) {
        refuse(field(call, "depth"), "counts the levels of `copies`, which is missing");
    }
    if (!is_given(field(call, "shapes")) && !is_given(field(call, "leaves"))) {
        refuse(call, "needs `shapes` or `leaves`, a list of shapes in braces");
    }
    group->shapes = as_parts(field(call, "shapes"), shape, 1 + group->depth);
    group->leaves = as_parts(field(call, "leaves"), shape, 1 + group->depth);
}

const struct word group_words[] = {
    {"group",
     "shapes?: shape[], leaves?: shape[], copies?: {" TRANSFORM_FIELDS
     "}[], depth?: integer, " SHAPE_FIELDS,
     read_group},
    {0},
};

/* pack/flatten.c takes it apart, or makes it a body. */
const struct shape_type group_type = {
    SHAPE_ESSENTIALS(NULL, at_zero, NULL),
    .worth_sharing = always,
};
