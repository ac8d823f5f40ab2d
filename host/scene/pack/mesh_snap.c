#include "host/scene/pack/mesh_snap.h"

#include <stdlib.h>

#include "host/base/intern.h"

#define LARGEST_UNIT 0x1p15 /* of a leaf or a grid */

/* So much more than its radius keeps every leaf of a grid within reach, at a unit of one step. */
#define GRID_SLACK 1.0002

/* The arrays have an item for each vertex of each leaf. */
struct vertices {
    rq_point *exact, *snapped;
    uint32_t *firsts; /* the first at the same place */
    uint8_t *shifts;  /* of such a first one: it goes to a multiple of 2^shift */
    size_t count;
    struct bounds bounds;
};

static struct bounds point_bounds(rq_point point) {
    return (struct bounds){from_point(point), from_point(point)};
}

static struct vertices list_vertices(const struct site *site, struct mesh_tree *trees,
                                     size_t tree_count) {
    struct vertices all = {.bounds = NO_BOUNDS};
    for (const struct mesh_tree *tree = trees; tree < trees + tree_count; tree++) {
        for (const struct leaf *leaf = tree->leaves; leaf < tree->leaves + tree->leaf_count;
             leaf++) {
            const struct item *item = leaf->triangles->item;
            const struct transform space = compose(&site->space, item->transform);
            for (size_t i = 0; i < leaf->vertex_count; i++) {
                rq_point exact =
                    to_point(place(&space, item->shape->mesh.points[leaf->vertices[i]]));
                *APPEND(all.exact, all.count) = exact;
                all.bounds = join_bounds(all.bounds, point_bounds(exact));
            }
        }
    }
    all.snapped = allocate(all.count, sizeof *all.snapped);
    all.firsts = first_equals(all.exact, all.count, sizeof *all.exact);
    all.shifts = allocate(all.count, sizeof *all.shifts);
    return all;
}

/* The outermost go outward, so that no gap opens under glass that stands on a floor. */
static void round_vertices(struct vertices *all) {
    for (size_t i = 0; i < all->count; i++) {
        const int32_t rest = (INT32_C(1) << all->shifts[all->firsts[i]]) - 1;
        for (int axis = 0; axis < 3; axis++) {
            const rq_length exact = all->exact[i].at[axis];
            const bool lowest = exact == all->bounds.min.at[axis];
            const bool highest = exact == all->bounds.max.at[axis];
            all->snapped[i].at[axis] = (exact + (lowest == highest ? rest / 2
                                                 : highest         ? rest
                                                                   : 0)) &
                                       ~rest;
        }
    }
}

static double reach_of(const rq_point *points, size_t count, vec3 center) {
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        reach = fmax(reach, vec_length(vec_subtract(from_point(points[i]), center)));
    }
    return reach + RQ_TOLERANCE;
}

static rq_bvh_grid lay_grid(struct bounds bounds, const rq_point *points, size_t count) {
    vec3 center = bounds_center(bounds);
    for (int axis = 0; axis < 3; axis++) {
        center.at[axis] = round(center.at[axis] / LARGEST_UNIT) * LARGEST_UNIT;
    }
    double radius = reach_of(points, count, center);
    if (radius * GRID_SLACK > RQ_WORLD) { /* the world's own sphere is the smaller one */
        center = vec(0, 0, 0);
        radius = reach_of(points, count, center);
    }
    return (rq_bvh_grid){{.kind = RQ_KIND_MESH, .flags = step_bits_for(radius * GRID_SLACK)},
                         to_point(center),
                         to_whole(radius)};
}

static void place_leaf(struct leaf *leaf, const rq_bvh_grid *grid) {
    leaf->bounds = NO_BOUNDS;
    for (size_t i = 0; i < leaf->vertex_count; i++) {
        leaf->bounds = join_bounds(leaf->bounds, point_bounds(leaf->points[i]));
    }
    rq_slab box[3];
    to_slabs(leaf->bounds, grid, box);
    for (int axis = 0; axis < 3; axis++) {
        leaf->center.at[axis] = grid->center.at[axis] + rq_up(box[axis].center, grid->record.flags);
    }
    const vec3 center = from_point(leaf->center);
    const double reach = vec_largest(
        vec_max(vec_subtract(leaf->bounds.max, center), vec_subtract(center, leaf->bounds.min)));
    for (leaf->shift = 0; reach > RQ_LEAF_REACH * ldexp(1, leaf->shift);) {
        leaf->shift++;
    }
}

/* For a tree whose vertices start at `next`. False if some must be rounded more coarsely. */
static bool place_tree(struct mesh_tree *tree, struct vertices *all, size_t *next) {
    size_t count = 0;
    for (size_t i = 0; i < tree->leaf_count; i++) {
        count += tree->leaves[i].vertex_count;
    }
    tree->grid = lay_grid(tree->root.bounds, &all->snapped[*next], count);

    bool settled = true;
    for (struct leaf *leaf = tree->leaves; leaf < tree->leaves + tree->leaf_count; leaf++) {
        leaf->points = &all->snapped[*next];
        place_leaf(leaf, &tree->grid);
        for (size_t i = 0; i < leaf->vertex_count; i++) {
            uint8_t *shift = &all->shifts[all->firsts[(*next)++]];
            if (*shift < leaf->shift) {
                *shift = leaf->shift;
                settled = false;
            }
        }
    }
    return settled;
}

/* Rounding may push a vertex out of a leaf's reach, so it is repeated. Shifts only ever grow. */
rq_point *snap_vertices(const struct site *site, struct mesh_tree *trees, size_t tree_count) {
    struct vertices all = list_vertices(site, trees, tree_count);
    for (bool settled = false; !settled;) {
        round_vertices(&all);
        settled = true;
        for (size_t i = 0, next = 0; i < tree_count; i++) {
            settled &= place_tree(&trees[i], &all, &next);
        }
    }
    free(all.exact);
    free(all.firsts);
    free(all.shifts);
    return all.snapped;
}
