/* Bounding volume hierarchies. A node is a box and the length of what it bounds, which follows it.
 * The ray either reads on or skips that, so it needs no stack, however deep the tree. */
#include "bvh.h"

#include "grid.h"

RQ_STEP const RQ_ROM rq_record *rq_enter_bvh(rq_tracer *work, const RQ_ROM rq_bvh *bvh) {
    if (!rq_find_grid_start(work, &bvh->grid)) {
        return rq_at(work, bvh->skip);
    }
    rq_find_grid_pace(work);
    *work->bvh = bvh;
    work->grid_lost = false;
    return rq_after(bvh, sizeof *bvh);
}

RQ_STEP const RQ_ROM rq_record *rq_descend_bvh(rq_tracer *work, const RQ_ROM rq_bvh_node *node) {
    const rq_bvh_ray *grid = work->grid;
    int32_t near = rq_on_grid(grid, work->ray.near);
    int32_t far = rq_on_grid(grid, work->ray.far);
    do {
        if (rq_meets_box(grid, node->slab, near, far)) {
            node++;
        } else {
            node = rq_after(node, rq_node_skip(node));
        }
    } while ((uint8_t)node->kind_and_skip == RQ_KIND_BVH_NODE);
    return rq_after(node, 0);
}
