/* The ray on the grid of a BVH, be that a list's or a mesh's. The host pads boxes for all that is
 * rounded here. */
#ifndef RQ_SHAPES_GRID_H
#define RQ_SHAPES_GRID_H

#include "shapes.h"

/* The two steps that put the ray on a grid. The first is false if it misses all of that. */
bool rq_find_grid_start(rq_tracer *work, const RQ_ROM rq_bvh_grid *stored);
void rq_find_grid_pace(rq_tracer *work);

/* A distance along the ray, in steps. */
RQ_INLINE int32_t rq_on_grid(const rq_bvh_ray *grid, rq_length distance) {
    return rq_down(distance - grid->along, grid->step_bits);
}

/* Narrows the ray's range to where it is within one slab, and says whether any is left. */
RQ_INLINE bool rq_clip_on_grid(const rq_bvh_ray *grid, const RQ_ROM rq_slab *box, uint_fast8_t axis,
                               int32_t *near, int32_t *far) {
    rq_coarse pace = grid->pace[axis];
    int32_t middle = rq_product(box[axis].center - grid->start[axis], pace);
    int32_t half = rq_product(box[axis].extent, pace < 0 ? -pace : pace);
    *near = rq_max(*near, rq_down(middle - half, grid->shift[axis]));
    *far = rq_min(*far, rq_down(middle + half, grid->shift[axis]));
    return *near <= *far;
}

RQ_INLINE bool rq_meets_box(const rq_bvh_ray *grid, const RQ_ROM rq_slab *box, int32_t near,
                            int32_t far) {
    return rq_clip_on_grid(grid, box, 0, &near, &far) &&
           rq_clip_on_grid(grid, box, 1, &near, &far) && rq_clip_on_grid(grid, box, 2, &near, &far);
}

#endif
