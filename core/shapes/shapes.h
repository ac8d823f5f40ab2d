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

/* For a shadow ray from a zoomed point: moves its origin to where it passes the world, and zooms in
 * if it goes through that. The second function undoes both. */
bool rq_return_to_world(rq_workspace *work);
void rq_end_detour(rq_workspace *work, bool zoomed_in);

/* The steering records. Each returns the next record for the ray to read. */
const RQ_ROM rq_record *rq_enter_tree(rq_workspace *work, const RQ_ROM rq_tree *tree);
const RQ_ROM rq_record *rq_descend_tree(rq_workspace *work, const RQ_ROM rq_node *node);
const RQ_ROM rq_record *rq_enter_instance(rq_workspace *work, const RQ_ROM rq_instance *instance);
const RQ_ROM rq_record *rq_leave_instance(rq_workspace *work);

/* Finds where the ray passes closest to a ball's centre. False if it is plain by then that it
 * misses, as when the centre lies `behind` or more before the ray's range. */
bool rq_approach(const rq_ray *ray, const RQ_ROM rq_ball *ball, rq_pass *pass, rq_length behind);

/* Whether the ray may have started inside the sphere or flake whose record is being read. If not,
 * it cannot meet a sphere whose centre is behind it. */
RQ_INLINE bool rq_is_hollow(const rq_workspace *work) {
    return work->record->flags & RQ_HOLLOW;
}

/* Finishes the test of such a sphere. */
bool rq_meet_ball(rq_workspace *work, const rq_pass *pass, rq_length radius);

/* Whether the ray crosses a plane within its range; `scratch.crossing` says where, also
 * if that is beyond the range. */
RQ_SHORT_STEP bool rq_crosses(rq_workspace *work, const RQ_ROM rq_plane *plane, rq_length offset) {
    const rq_ray *ray = &work->ray;
    rq_length gap = offset - rq_dot_stored(&plane->normal, &ray->origin);
    if (ray->near > 0 && gap >= -RQ_TOLERANCE && gap <= RQ_TOLERANCE) {
        return false; /* it starts on this plane */
    }
    rq_unit slope = rq_dot_stored(&plane->normal, &ray->direction);
    if (slope < 0) {
        gap = -gap;
        slope = -slope;
    }
    if ((gap <= 0 && ray->near >= 0) || gap <= rq_multiply(ray->near, slope)) {
        return false;
    }
    work->scratch.crossing.gap = gap;
    work->scratch.crossing.slope = slope;
    return gap < rq_multiply(ray->far, slope);
}

RQ_INLINE rq_length rq_crossing_distance(const rq_workspace *work) {
    return rq_divide(work->scratch.crossing.gap, work->scratch.crossing.slope, 0);
}

/* Notes where the ray ends, in the coordinates of the moment, for patterns that stick to a shape.
 */
void rq_note_hit_place(rq_workspace *work);

/* Notes the nearest hit so far, but for its normal. */
RQ_INLINE void rq_note_hit(rq_workspace *work, const RQ_ROM rq_record *record, rq_length distance) {
    work->ray.far = distance;
    work->hit_material = record->material;
    if (RQ_HAS(RQ_TERRAIN)) {
        *work->painted = false;
    }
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
