/* Turns a solid's tree into a list of parts with jumps, as a compiler does with && and ||. */
#include "host/scene/shapes/csg/tree.h"

bool as_csg(const struct shape *shape, struct csg *solid) {
    if (shape->kind == SHAPE_GROUP) {
        *solid = (struct csg){.operation = CSG_UNION, .shapes = shape->group.shapes};
        return true;
    }
    if (shape->kind == SHAPE_CSG) {
        *solid = shape->csg;
        return true;
    }
    return false;
}

size_t count_parts(const struct shape *shape) {
    struct csg solid;
    if (shape->kind == SHAPE_INSTANCE) {
        return count_parts(shape->instance.shape);
    }
    if (!as_csg(shape, &solid)) {
        return 1;
    }
    if (solid.part_count > 0) {
        return solid.part_count;
    }
    size_t count = 0;
    for (size_t i = 0; i < solid.shapes.count && count <= MODEL_MAX_CSG_PARTS; i++) {
        count += count_parts(solid.shapes.items[i]);
    }
    return count;
}

/* The part that stands for the `i`th shape of a solid, given the one for the whole and the number
 * of the first part after that shape. */
static struct csg_part operand(struct csg_part whole, const struct csg *solid, size_t i,
                               int after) {
    struct csg_part part = whole;
    part.own.shape = solid->shapes.items[i];
    bool is_union = solid->operation == CSG_UNION;
    if (i + 1 < solid->shapes.count) {
        part.next[!is_union] = after;
    }
    if (solid->operation == CSG_DIFFERENCE && i > 0) {
        int outside = part.next[1];
        part.next[1] = part.next[0];
        part.next[0] = outside;
    }
    return part;
}

/* Lists the parts of `whole.own`, from the one numbered `first`. */
static void add_parts(struct csg_part whole, struct csg_part *parts, int first, bool top) {
    const struct shape *shape = whole.own.shape;
    if (shape->material && !top) {
        whole.coat = whole.own;
    }
    struct csg solid;
    if (shape->kind == SHAPE_INSTANCE) {
        whole.own = (struct placed){shape->instance.shape,
                                    compose(&whole.own.transform, &shape->instance.transform)};
        add_parts(whole, parts, first, false);
    } else if (!as_csg(shape, &solid)) {
        parts[first] = whole;
    } else {
        for (size_t i = 0; i < solid.shapes.count; i++) {
            int after = first + (int)count_parts(solid.shapes.items[i]);
            add_parts(operand(whole, &solid, i, after), parts, first, false);
            /* A cut shows what was cut, unless something else is said. */
            if (i == 0 && solid.operation != CSG_UNION && !shape->material) {
                whole.coat = parts[first].coat;
            }
            first = after;
        }
    }
}

void list_parts(const struct shape *shape, struct csg_part *parts) {
    struct csg_part whole = {.own = {shape, UNMOVED}, .next = {OUT_OF_SOLID, IN_SOLID}};
    add_parts(whole, parts, 0, true);
}

static struct half_space wall_through(const struct transform *by, vec3 point, vec3 normal) {
    vec3 turned = turn_normal(by, normal);
    return (struct half_space){turned, vec_dot(turned, place(by, point))};
}

size_t walls_of(const struct placed *part, struct half_space walls[6]) {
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
