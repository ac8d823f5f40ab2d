/* Where a ray meets the scene.
 *
 * Each rq_meet function tests the workspace's ray against one shape. For a shadow ray it only
 * answers. For any other, a hit shortens the ray, and leaves the outward normal and the material.
 */
#ifndef RQ_SHAPES_H
#define RQ_SHAPES_H

#include "../tracer.h"

/* All the bounded shapes. */
bool rq_meet_shapes(rq_workspace *work);

bool rq_meet_sphere(rq_workspace *work, const RQ_ROM rq_sphere *sphere);
bool rq_meet_polygon(rq_workspace *work, const RQ_ROM rq_polygon *polygon);
bool rq_meet_flake(rq_workspace *work, const RQ_ROM rq_flake *flake);
bool rq_meet_cone(rq_workspace *work, const RQ_ROM rq_cone *cone);
bool rq_meet_box(rq_workspace *work, const RQ_ROM rq_box *box);

/* All the planes, within the ray's range; not for shadow rays. */
bool rq_meet_planes(rq_workspace *work);

/* For a ray that met nothing: zooms out until a plane comes into range. */
bool rq_meet_far_planes(rq_workspace *work);

/* Whether a plane has the ray's origin on one side and the light on the other. */
bool rq_plane_hides(const rq_workspace *work, const RQ_ROM rq_light *light);

/* Keeps a point that was found on a plane within range. False at the end of all range. */
bool rq_keep_in_range(rq_workspace *work);

/* For a shadow ray from a zoomed point: moves it into the world, if it passes through. Its origin
 * is then in `far_point`. */
bool rq_return_to_world(rq_workspace *work);

/* The steering records. Each returns the next record for the ray to read. */
const RQ_ROM rq_record *rq_enter_tree(rq_workspace *work, const RQ_ROM rq_tree *tree);
const RQ_ROM rq_record *rq_descend_tree(rq_workspace *work, const RQ_ROM rq_node *node);
const RQ_ROM rq_record *rq_enter_instance(rq_workspace *work, const RQ_ROM rq_instance *instance);
const RQ_ROM rq_record *rq_leave_instance(rq_workspace *work);

/* Whether a line that is `u` and `v` from a centre along two axes, and runs `du` and `dv` along
 * them, passes within `reach` of it as seen along the third. */
RQ_INLINE bool rq_passes_near(rq_coarse u, rq_coarse v, rq_coarse du, rq_coarse dv, int32_t reach) {
    return (uint32_t)(rq_product(u, dv) - rq_product(v, du) + reach) <= 2 * (uint32_t)reach;
}

/* Rules out most misses of a ball with 16-bit products: the parts of offset x direction. */
RQ_SHORT_STEP bool rq_may_meet(const rq_workspace *work, const RQ_ROM rq_ball *ball) {
    const rq_point *origin = &work->ray.origin;
    const rq_direction *direction = &work->ray.direction;
    /* The products count fours of world units, and coarsening costs each up to 2^15. */
    int32_t reach = (ball->radius >> 2) + INT32_C(0x10000);
    rq_coarse x = rq_coarsen(ball->center.x - origin->x);
    rq_coarse y = rq_coarsen(ball->center.y - origin->y);
    if (!rq_passes_near(x, y, rq_coarsen(direction->x), rq_coarsen(direction->y), reach)) {
        return false;
    }
    rq_coarse z = rq_coarsen(ball->center.z - origin->z);
    return rq_passes_near(y, z, rq_coarsen(direction->y), rq_coarsen(direction->z), reach) &&
           rq_passes_near(z, x, rq_coarsen(direction->z), rq_coarsen(direction->x), reach);
}

/* Finds where the ray passes closest to a ball's centre: `along` the ray, and the vector `aside`
 * from there to the centre, in radii. False if it is plain by then that the ray misses. */
bool rq_approach(const rq_workspace *work, const RQ_ROM rq_ball *ball, rq_vector *aside,
                 rq_length *along);

/* Finishes a sphere's test from those two. */
bool rq_meet_ball(rq_workspace *work, const rq_vector *aside, rq_length along, rq_length radius);

/* Whether the ray crosses a plane within its range. It does so at `gap` / `slope`. */
RQ_INLINE bool rq_crosses(const rq_ray *ray, const RQ_ROM rq_plane *plane, rq_length offset,
                          rq_length *gap, rq_unit *slope) {
    *gap = offset - rq_dot_stored(&plane->normal, &ray->origin);
    *slope = rq_dot_stored(&plane->normal, &ray->direction);
    if (*slope < 0) {
        *gap = -*gap;
        *slope = -*slope;
    }
    return (*gap > 0 || ray->near < 0) && *gap > rq_multiply(ray->near, *slope) &&
           *gap < rq_multiply(ray->far, *slope);
}

/* Notes where the ray ends, in the coordinates of the moment, for patterns that stick to a shape.
 */
void rq_note_hit_place(rq_workspace *work);

/* Notes the nearest hit so far, but for its normal. */
RQ_INLINE void rq_note_hit(rq_workspace *work, const RQ_ROM rq_record *record, rq_length distance) {
    work->ray.far = distance;
    work->hit_material = record->material;
    if (RQ_HAS(RQ_SMOOTH | RQ_BUMPS)) {
        work->bent = false;
    }
    if (RQ_USES(work, RQ_INSTANCES | RQ_BLUR)) {
        rq_note_hit_place(work);
        if (RQ_HAS(RQ_INSTANCES)) {
            work->nest->hit_level = work->nest->level;
        }
    }
}

RQ_INLINE uint32_t rq_polygon_size(const RQ_ROM rq_polygon *polygon) {
    return (uint32_t)(sizeof *polygon + (size_t)polygon->count * sizeof(rq_offset));
}

RQ_INLINE uint32_t rq_flake_size(const RQ_ROM rq_flake *flake) {
    return (uint32_t)(sizeof *flake + ((size_t)flake->depth + 1) * sizeof(rq_generation));
}

RQ_INLINE uint32_t rq_node_skip(const RQ_ROM rq_node *node) {
    return (node->kind_and_skip >> 8) * 4;
}

#endif
