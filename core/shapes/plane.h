/* Endless planes, and the crossing of a plane that every flat shape begins with. */
#ifndef RQ_SHAPES_PLANE_H
#define RQ_SHAPES_PLANE_H

#include "shapes.h"

/* The ray crosses a plane after gap / slope. */
typedef struct rq_crossing {
    rq_length gap;
    rq_unit slope;
} rq_crossing;

/* For a plane that is `gap` from the ray's origin. */
RQ_INLINE bool rq_starts_on_plane(const rq_ray *ray, rq_length gap) {
    return ray->near > 0 && gap >= -RQ_TOLERANCE && gap <= RQ_TOLERANCE;
}

/* Whether the ray crosses such a plane within its range. `crossing` says where, also if that is
 * beyond the range, and is left alone if it is before. */
RQ_INLINE bool rq_closes_gap(const rq_ray *ray, rq_length gap, rq_unit slope,
                             rq_crossing *crossing) {
    if (slope < 0) {
        gap = -gap;
        slope = -slope;
    }
    if ((gap <= 0 && ray->near >= 0) || gap <= rq_multiply(ray->near, slope)) {
        return false;
    }
    crossing->gap = gap;
    crossing->slope = slope;
    return gap < rq_multiply(ray->far, slope);
}

/* The same, for a plane of the scene. */
RQ_SHORT_STEP bool rq_crosses(const rq_ray *ray, const RQ_ROM rq_plane *plane, rq_length offset,
                              rq_crossing *crossing) {
    rq_length gap = offset - rq_dot_stored(&plane->normal, &ray->origin);
    return !rq_starts_on_plane(ray, gap) &&
           rq_closes_gap(ray, gap, rq_dot_stored(&plane->normal, &ray->direction), crossing);
}

RQ_INLINE rq_length rq_crossing_distance(const rq_crossing *crossing) {
    return rq_divide(crossing->gap, crossing->slope, 0);
}

/* The nearest of all the planes, within the ray's range. */
bool rq_intersect_planes(rq_tracer *work);

/* For a ray that hit nothing: zooms out until a plane comes into range. */
bool rq_intersect_far_planes(rq_tracer *work);

/* Whether a plane has the ray's origin on one side and the light on the other. */
bool rq_plane_hides(const rq_tracer *work, const RQ_LIVE rq_light *light);

/* Whether the ray crosses a plane within its range. */
bool rq_plane_blocks(const rq_tracer *work);

/* Goes to units that are 256 times as long. False at the end of all range. */
bool rq_zoom_out(rq_tracer *work);

/* Keeps a point that was found on a plane within range. False at the end of all range. */
bool rq_keep_in_range(rq_tracer *work);

/* For a zoomed ray: if it comes to the shapes before it meets a plane, starts it anew just before
 * them, zoomed in. Its `far` is lost either way. */
void rq_reenter_world(rq_tracer *work);

/* For a shadow ray from a zoomed point: moves its origin to where it passes the world, and zooms in
 * if it goes through that. The second function undoes both. */
bool rq_return_to_world(rq_tracer *work);
void rq_end_detour(rq_tracer *work, bool zoomed_in);

#endif
