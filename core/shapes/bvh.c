/* Bounding volume hierarchies. A node is a box and the length of what it bounds, which follows it.
 * The ray either reads on or skips that, so it needs no stack, however deep the tree. Boxes lie on
 * a 16-bit grid, padded by the host for all that is rounded here. */
#include "bvh.h"

/* False if the ray misses the whole tree. */
static RQ_STEP bool find_start(rq_tracer *work, const RQ_ROM rq_bvh *bvh) {
    const rq_ray *ray = &work->ray;
    rq_bvh_ray *grid = work->grid;
    rq_vector aside;
    rq_subtract_stored(&aside, &bvh->center, &ray->origin);
    grid->along = rq_dot(&aside, &ray->direction);
    rq_advance(&aside, &ray->direction, -grid->along);
    if (!rq_within(&aside, bvh->radius)) {
        return false;
    }
    grid->step_bits = bvh->record.flags & 15U;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        grid->start[axis] = (int16_t)-rq_down(aside.at[axis], grid->step_bits);
    }
    return true;
}

static RQ_STEP void find_pace(rq_tracer *work) {
    rq_bvh_ray *grid = work->grid;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        /* A slope below 2^-14 is taken as that: the ray strays by one step at most. */
        rq_unit slope = rq_max(rq_abs(work->ray.direction.at[axis]), INT32_C(0x10000));
        uint_fast8_t zeros = rq_leading_zeros((uint32_t)slope);
        grid->shift[axis] = (uint8_t)(16 - zeros);
        rq_unit root = rq_inverse_root((uint32_t)rq_up(slope, (uint_fast8_t)(zeros - 1)));
        int32_t pace = rq_min(rq_high(root, root) >> 13, INT16_MAX);
        grid->pace[axis] = (int16_t)(work->ray.direction.at[axis] < 0 ? -pace : pace);
    }
}

RQ_STEP const RQ_ROM rq_record *rq_enter_bvh(rq_tracer *work, const RQ_ROM rq_bvh *bvh) {
    if (!find_start(work, bvh)) {
        return rq_at(work, bvh->skip);
    }
    find_pace(work);
    *work->bvh = bvh;
    work->grid_lost = false;
    return rq_after(bvh, sizeof *bvh);
}

/* Narrows the ray's range to where it is within one slab, and says whether any is left. */
RQ_INLINE bool clip(const rq_bvh_ray *grid, const RQ_ROM rq_bvh_node *node, uint_fast8_t axis,
                    int32_t *near, int32_t *far) {
    rq_coarse pace = grid->pace[axis];
    int32_t middle = rq_product(node->slab[axis].center - grid->start[axis], pace);
    int32_t half = rq_product(node->slab[axis].extent, pace < 0 ? -pace : pace);
    *near = rq_max(*near, rq_down(middle - half, grid->shift[axis]));
    *far = rq_min(*far, rq_down(middle + half, grid->shift[axis]));
    return *near <= *far;
}

RQ_INLINE int32_t on_grid(const rq_bvh_ray *grid, rq_length distance) {
    return rq_down(distance - grid->along, grid->step_bits);
}

RQ_STEP const RQ_ROM rq_record *rq_descend_bvh(rq_tracer *work, const RQ_ROM rq_bvh_node *node) {
    const rq_bvh_ray *grid = work->grid;
    int32_t ray_near = on_grid(grid, work->ray.near);
    int32_t ray_far = on_grid(grid, work->ray.far);
    do {
        int32_t near = ray_near;
        int32_t far = ray_far;
        if (clip(grid, node, 0, &near, &far) && clip(grid, node, 1, &near, &far) &&
            clip(grid, node, 2, &near, &far)) {
            node++;
        } else {
            node = rq_after(node, rq_node_skip(node));
        }
    } while ((uint8_t)node->kind_and_skip == RQ_KIND_BVH_NODE);
    return rq_after(node, 0);
}
