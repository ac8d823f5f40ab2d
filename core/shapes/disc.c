/* Discs: the ray crosses a plane, within a radius of a centre. */
#include "plane.h"

static RQ_STEP bool is_within(const rq_ray *ray, rq_length distance, const RQ_ROM rq_ball *ball) {
    rq_vector to_center;
    rq_subtract_stored(&to_center, &ball->center, &ray->origin);
    rq_advance(&to_center, &ray->direction, -distance);
    return rq_within(&to_center, ball->radius) && rq_normalize(&to_center) <= ball->radius;
}

RQ_STEP bool rq_intersect_disc(rq_tracer *work, const RQ_ROM rq_disc *disc) {
    const RQ_ROM rq_plane *plane = &disc->plane;
    rq_crossing crossing;
    if (!rq_crosses(&work->ray, plane, plane->offset, &crossing)) {
        return false;
    }
    rq_length distance = rq_crossing_distance(&crossing);
    if (!is_within(&work->ray, distance, &disc->ball)) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        rq_note_hit(work, &plane->record, distance);
        work->hit.normal = plane->normal;
    }
    return true;
}

RQ_ALWAYS_SOUND(disc)
