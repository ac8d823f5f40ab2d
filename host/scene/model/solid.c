/* Turns a solid's tree into a list of parts with jumps, as a compiler does with && and ||. */
#include "host/scene/model/solid.h"

#include "host/scene/pack/space.h"

bool as_solid(const struct shape *shape, struct solid *solid) {
    if (shape->kind == SHAPE_GROUP) {
        *solid = (struct solid){.operation = SOLID_UNION, .shapes = shape->group.shapes};
        return true;
    }
    if (shape->kind == SHAPE_FIGURE && shape->figure->kind == FIGURE_SOLID) {
        *solid = shape->figure->solid;
        return true;
    }
    return false;
}

size_t count_parts(const struct shape *shape) {
    struct solid solid;
    if (shape->kind == SHAPE_INSTANCE) {
        return count_parts(shape->instance.shape);
    }
    if (!as_solid(shape, &solid)) {
        return 1;
    }
    if (solid.part_count > 0) {
        return solid.part_count;
    }
    size_t count = 0;
    for (size_t i = 0; i < solid.shapes.count && count <= MODEL_MAX_SOLID_PARTS; i++) {
        count += count_parts(solid.shapes.items[i]);
    }
    return count;
}

/* The part that stands for the `i`th shape of a solid, given the one for the whole and the number
 * of the first part after that shape. */
static struct solid_part operand(struct solid_part whole, const struct solid *solid, size_t i,
                                 int after) {
    struct solid_part part = whole;
    part.own.shape = solid->shapes.items[i];
    bool is_union = solid->operation == SOLID_UNION;
    if (i + 1 < solid->shapes.count) {
        part.next[!is_union] = after;
    }
    if (solid->operation == SOLID_DIFFERENCE && i > 0) {
        int outside = part.next[1];
        part.next[1] = part.next[0];
        part.next[0] = outside;
    }
    return part;
}

/* Lists the parts of `whole.own`, from the one numbered `first`. */
static void add_parts(struct solid_part whole, struct solid_part *parts, int first, bool top) {
    const struct shape *shape = whole.own.shape;
    if (shape->material && !top) {
        whole.coat = whole.own;
    }
    struct solid solid;
    if (shape->kind == SHAPE_INSTANCE) {
        whole.own = (struct placed){shape->instance.shape,
                                    compose(&whole.own.transform, &shape->instance.transform)};
        add_parts(whole, parts, first, false);
    } else if (!as_solid(shape, &solid)) {
        parts[first] = whole;
    } else {
        for (size_t i = 0; i < solid.shapes.count; i++) {
            int after = first + (int)count_parts(solid.shapes.items[i]);
            add_parts(operand(whole, &solid, i, after), parts, first, false);
            /* A cut shows what was cut, unless something else is said. */
            if (i == 0 && solid.operation != SOLID_UNION && !shape->material) {
                whole.coat = parts[first].coat;
            }
            first = after;
        }
    }
}

void list_parts(const struct shape *shape, struct solid_part *parts) {
    struct solid_part whole = {.own = {shape, UNMOVED}, .next = {OUT_OF_SOLID, IN_SOLID}};
    add_parts(whole, parts, 0, true);
}
