/* The words for constructive solids. */
#include "host/scene/formats/lua/words_figure.h"
#include "host/scene/model/solid.h"

#define PART_KINDS "spheres, boxes, cylinders, cones, planes and other solids"

/* Refuses a shape that cannot be a part. `seen` counts the parts so far. */
static void check_part(struct value value, const struct shape *shape, size_t *seen) {
    struct solid solid;
    if (vec_largest(shape->motion) > 0) {
        refuse(value, "has a `motion`; move the whole solid with an `instance` instead");
    }
    if (shape->kind == SHAPE_INSTANCE) {
        check_part(value, shape->instance.shape, seen);
    } else if (shape->kind == SHAPE_GROUP &&
               (shape->group.copy_count || shape->group.leaves.count ||
                !shape->group.shapes.count)) {
        refuse(value, "holds a group that has `copies`, `leaves` or no shapes; in a solid, a group "
                      "is a plain list of " PART_KINDS);
    } else if (as_solid(shape, &solid)) {
        for (size_t i = 0; i < solid.shapes.count; i++) {
            check_part(value, solid.shapes.items[i], seen);
        }
    } else if (shape->kind != SHAPE_SPHERE && shape->kind != SHAPE_BOX &&
               shape->kind != SHAPE_CONE && shape->kind != SHAPE_PLANE) {
        refuse(value, "holds a shape that is not a convex body, so it cannot be in a solid; those "
                      "are made of " PART_KINDS ". A `group` joins any shapes");
    } else if (++*seen > MODEL_MAX_SOLID_PARTS) {
        refuse(value, "makes more than %d parts in one solid; build several and `group` them",
               MODEL_MAX_SOLID_PARTS);
    }
}

static void read_solid(struct value call, enum solid_operation operation) {
    struct shape *shape = word_shape(call, SHAPE_FIGURE);
    struct figure *figure = word_figure(call, shape, FIGURE_SOLID);
    struct solid *solid = &figure->solid;
    struct value shapes = field(call, "shapes");
    if (list_length(shapes, 0, READ_MAX_SHAPES, "shapes") == 0) {
        refuse(shapes, "is empty; a solid needs at least one shape");
    }
    solid->operation = operation;
    solid->shapes = as_parts(shapes, shape, 1);
    for (size_t i = 0; i < solid->shapes.count; i++) {
        check_part(item(shapes, i), solid->shapes.items[i], &solid->part_count);
    }

    struct solid_part *parts = word_allocate(call, solid->part_count, sizeof *parts);
    list_parts(shape, parts);
    solid->parts = parts;
    bound_solid(shape, figure);
    for (size_t i = 0; i < solid->part_count; i++) {
        const struct shape *coat = parts[i].coat.shape;
        figure->brightest = fmax(figure->brightest, coat ? vec_largest(coat->material->emit) : 0);
    }
}

void read_union(struct value call) {
    read_solid(call, SOLID_UNION);
}

void read_intersection(struct value call) {
    read_solid(call, SOLID_INTERSECTION);
}

void read_difference(struct value call) {
    read_solid(call, SOLID_DIFFERENCE);
}
