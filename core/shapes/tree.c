/* Bounding hierarchies. A node is a box and the length of what it bounds, which follows it. The
 * ray either reads on or skips that, so it needs no stack, however deep the tree. Boxes lie on a
 * 16-bit grid, padded by the host for all that is rounded here. */
#include "shapes.h"

RQ_INLINE uint_fast8_t step_bits(const RQ_ROM rq_tree *tree) {
    return tree->record.flags & 15U;
}

/* False if the ray misses the whole tree. */
static bool aim(const rq_ray *ray, rq_grid_ray *grid) {
    const RQ_ROM rq_tree *tree = grid->tree;
    rq_vector aside;
    rq_subtract_stored(&aside, &tree->center, &ray->origin);
    grid->along = rq_dot(&aside, &ray->direction);
    rq_advance(&aside, &ray->direction, -grid->along);
    if (!rq_within(&aside, tree->radius)) {
        return false;
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        /* A slope below 2^-14 is taken as that: the ray strays by one step at most. */
        rq_unit slope = rq_max(rq_abs(ray->direction.at[axis]), INT32_C(0x10000));
        uint_fast8_t zeros = rq_leading_zeros((uint32_t)slope);
        rq_unit root = rq_inverse_root((uint32_t)rq_up(slope, (uint_fast8_t)(zeros - 1)));
        int32_t pace = rq_min(rq_high(root, root) >> 13, INT16_MAX);
        grid->axis[axis].start = (int16_t)-rq_down(aside.at[axis], step_bits(tree));
        grid->axis[axis].pace = (int16_t)(ray->direction.at[axis] < 0 ? -pace : pace);
        grid->axis[axis].shift = (uint8_t)(16 - zeros);
    }
    grid->aimed = true;
    return true;
}

RQ_STEP const RQ_ROM rq_record *rq_enter_tree(rq_workspace *work, const RQ_ROM rq_tree *tree) {
    work->grid->tree = tree;
    return aim(&work->ray, work->grid) ? rq_after(tree, sizeof *tree) : rq_at(work, tree->skip);
}

/* Narrows the ray's range to where it is within one slab, and says whether any is left. */
RQ_INLINE bool clip(const rq_grid_ray *grid, const RQ_ROM rq_node *node, uint_fast8_t axis,
                    int32_t *near, int32_t *far) {
    rq_coarse pace = grid->axis[axis].pace;
    int32_t middle = rq_product(node->slab[axis].center - grid->axis[axis].start, pace);
    int32_t half = rq_product(node->slab[axis].extent, pace < 0 ? -pace : pace);
    *near = rq_max(*near, rq_down(middle - half, grid->axis[axis].shift));
    *far = rq_min(*far, rq_down(middle + half, grid->axis[axis].shift));
    return *near <= *far;
}

RQ_INLINE int32_t on_grid(const rq_grid_ray *grid, rq_length distance) {
    return rq_down(distance - grid->along, step_bits(grid->tree));
}

RQ_STEP const RQ_ROM rq_record *rq_descend_tree(rq_workspace *work, const RQ_ROM rq_node *node) {
    rq_grid_ray *grid = work->grid;
    if (!grid->aimed && (!grid->tree || !aim(&work->ray, grid))) {
        return rq_after(node, rq_node_skip(node));
    }
    int32_t ray_near = on_grid(grid, work->ray.near);
    int32_t ray_far = on_grid(grid, work->ray.far);
    do {
        RQ_COUNT(node_visits);
        int32_t near = ray_near;
        int32_t far = ray_far;
        if (clip(grid, node, 0, &near, &far) && clip(grid, node, 1, &near, &far) &&
            clip(grid, node, 2, &near, &far)) {
            node++;
        } else {
            node = rq_after(node, rq_node_skip(node));
        }
    } while ((uint8_t)node->kind_and_skip == RQ_NODE);
    return rq_after(node, 0);
}
