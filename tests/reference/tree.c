#include "tests/reference/tree.h"

#include <stdlib.h>

#include "host/base/memory.h"

enum {
    HANDFUL = 6 /* objects, for which a tree would cost more than it saves */
};

static const struct world_box nowhere = {{{REAL_FAR, REAL_FAR, REAL_FAR}},
                                         {{-REAL_FAR, -REAL_FAR, -REAL_FAR}}};

static void enclose_ball(struct world_box *box, triple center, real radius) {
    for (size_t axis = 0; axis < 3; axis++) {
        real reach = radius + REAL_SLACK * (real_abs(center.at[axis]) + radius);
        box->min.at[axis] = REAL_MATH(fmin)(box->min.at[axis], center.at[axis] - reach);
        box->max.at[axis] = REAL_MATH(fmax)(box->max.at[axis], center.at[axis] + reach);
    }
}

static void enclose_box(struct world_box *box, struct world_box other, triple shift) {
    if (other.min.x <= other.max.x) {
        enclose_ball(box, plus(other.min, shift), 0);
        enclose_ball(box, plus(other.max, shift), 0);
    }
}

static bool is_endless(struct world_box box) {
    return box.max.x >= REAL_FAR;
}

static void enclose_instance(struct world_box *box, const struct world_instance *instance) {
    struct world_box inner = ((const struct bounded_set *)instance->set)->bounds;
    if (is_endless(inner)) {
        *box = inner;
        return;
    }
    for (unsigned corner = 0; corner < 8 && inner.min.x <= inner.max.x; corner++) {
        triple point =
            xyz(corner & 1 ? inner.max.x : inner.min.x, corner & 2 ? inner.max.y : inner.min.y,
                corner & 4 ? inner.max.z : inner.min.z);
        enclose_ball(box,
                     along(instance->move, out_of_axes(instance->axes, point), instance->scale), 0);
    }
}

static struct world_box bounds_of(const struct world_object *object) {
    struct world_box box = nowhere;
    const struct world_cone *cone = &object->cone;
    switch (object->kind) {
    case WORLD_SPHERE:
        enclose_ball(&box, object->sphere.center,
                     object->sphere.radius * (object->sphere.depth ? 2 : 1));
        break;
    case WORLD_PLANE:
    case WORLD_CSG: /* so that no bound is taken on trust */
        enclose_ball(&box, xyz(0, 0, 0), REAL_FAR);
        break;
    case WORLD_POLYGON:
        for (size_t i = 0; i < object->flat.count; i++) {
            enclose_ball(&box, object->flat.points[i], 0);
        }
        break;
    case WORLD_CONE:
        enclose_ball(&box, cone->base, cone->radius);
        enclose_ball(&box, along(cone->base, cone->axis, cone->height),
                     cone->radius + cone->slope * cone->height);
        break;
    case WORLD_BOX:
        enclose_box(&box, object->box, xyz(0, 0, 0));
        break;
    case WORLD_INSTANCE:
        enclose_instance(&box, &object->instance);
        break;
    }
    enclose_box(&box, box, object->motion);
    return box;
}

static int compare_centers(const void *first, const void *second, void *context) {
    const size_t axis = *(const size_t *)context;
    const struct world_box *a = &((const struct world_node *)first)->bounds;
    const struct world_box *b = &((const struct world_node *)second)->bounds;
    real lead = a->min.at[axis] + a->max.at[axis] - b->min.at[axis] - b->max.at[axis];
    return (lead > 0) - (lead < 0);
}

/* Fills 2 * count - 1 nodes. */
static void grow(struct world_node *tree, struct world_node *leaves, size_t count) {
    if (count == 1) {
        *tree = *leaves;
        return;
    }
    struct world_box centers = nowhere;
    *tree = (struct world_node){.bounds = nowhere, .size = 2 * count - 1};
    for (size_t i = 0; i < count; i++) {
        enclose_box(&tree->bounds, leaves[i].bounds, xyz(0, 0, 0));
        enclose_ball(&centers, plus(leaves[i].bounds.min, leaves[i].bounds.max), 0);
    }
    triple spread = minus(centers.max, centers.min);
    size_t axis = spread.y > spread.x ? 1 : 0;
    axis = spread.z > spread.at[axis] ? 2 : axis;
    qsort_r(leaves, count, sizeof *leaves, compare_centers, &axis);
    size_t half = count / 2;
    grow(tree + 1, leaves, half);
    grow(tree + 2 * half, leaves + half, count - half);
}

const struct bounded_set *bounded_set_create(struct arena *arena,
                                             const struct world_object *objects, size_t count) {
    struct bounded_set *whole = arena_allocate(arena, 1, sizeof *whole);
    struct world_object *kept = arena_allocate(arena, count, sizeof *kept);
    struct world_node *leaves = allocate(count, sizeof *leaves);
    size_t leaf_count = 0;
    *whole = (struct bounded_set){.set = {.loose = kept}, .bounds = nowhere};
    for (size_t i = 0; i < count; i++) {
        struct world_box bounds = bounds_of(&objects[i]);
        enclose_box(&whole->bounds, bounds, xyz(0, 0, 0));
        if (is_endless(bounds) || (count <= HANDFUL && objects[i].kind != WORLD_INSTANCE)) {
            kept[whole->set.loose_count++] = objects[i];
        } else {
            struct world_object *object = &kept[count - 1 - leaf_count];
            *object = objects[i];
            leaves[leaf_count++] = (struct world_node){bounds, 1, object};
        }
    }
    if (leaf_count > 0) {
        struct world_node *tree = arena_allocate(arena, 2 * leaf_count - 1, sizeof *tree);
        grow(tree, leaves, leaf_count);
        whole->set.tree = tree;
    }
    free(leaves);
    return whole;
}
