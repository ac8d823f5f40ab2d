/* The words for shapes that are made of others. */
#include "host/scene/formats/lua/words.h"
#include "host/scene/formats/mesh/mesh_file.h"

#define TRANSFORM_FIELDS "scale, rotate, move"

/* Exact at right angles, so that turned boxes still meet. */
static double sine_of_degrees(double degrees) {
    double angle = remainder(degrees, 360);
    return fabs(angle) == 180 ? 0 : sin(angle * M_PI / 180);
}

static vec3 turn_about_axis(vec3 point, size_t axis, double degrees) {
    double sine = sine_of_degrees(degrees);
    double cosine = sine_of_degrees(degrees + 90);
    size_t u = (axis + 1) % 3;
    size_t v = (axis + 2) % 3;
    vec3 turned = point;
    turned.at[u] = cosine * point.at[u] - sine * point.at[v];
    turned.at[v] = sine * point.at[u] + cosine * point.at[v];
    return turned;
}

static struct transform as_transform(struct value table) {
    struct transform transform = {.axes = {vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)}};
    transform.scale = number_or(field(table, "scale"), POSITIVE, 1);
    transform.move = vector_or(field(table, "move"), vec(0, 0, 0));
    vec3 degrees = vector_or(field(table, "rotate"), vec(0, 0, 0));
    for (size_t i = 0; i < 3; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            transform.axes[i] = turn_about_axis(transform.axes[i], axis, degrees.at[axis]);
        }
    }
    return transform;
}

static void read_instance(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_INSTANCE);
    shape->instance.shape = as_part(field(call, "shape"), shape, 1);
    shape->instance.transform = as_transform(call);
}

static void read_copies(struct value call, struct group *group) {
    struct value list = field(call, "copies");
    group->copy_count = list_length(list, 0, READ_MAX_COPIES, "copies");
    struct transform *copies = word_allocate(call, group->copy_count, sizeof *copies);
    for (size_t i = 0; i < group->copy_count; i++) {
        check_fields(item(list, i), TRANSFORM_FIELDS);
        copies[i] = as_transform(item(list, i));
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

static void *load_mesh(struct model *model, const char *path, struct error *error) {
    return mesh_file_read(model, path, error);
}

static void read_mesh(struct value call) {
    struct shape *shape = word_shape(call, SHAPE_MESH);
    mesh_file_shape(as_file(field(call, "file"), load_mesh), shape);
}

const struct word group_words[] = {
    {"mesh", "file, material", read_mesh},
    {"instance", "shape, " TRANSFORM_FIELDS ", material, motion", read_instance},
    {"group", "shapes, leaves, copies, depth, material", read_group},
    {0},
};
