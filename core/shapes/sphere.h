/* The steps of a sphere's test, for shapes that are made of spheres or bounded by one. */
#ifndef RQ_SHAPES_SPHERE_H
#define RQ_SHAPES_SPHERE_H

#include "shapes.h"

/* Finds where the ray passes closest to a ball's centre. False if it is plain by then that it
 * misses, as when the centre lies `behind` or more before the ray's range. */
bool rq_approach_live(const rq_ray *ray, const RQ_LIVE rq_ball *ball, rq_pass *pass,
                      rq_length behind);

/* The same, for a ball that firmware cannot change. */
RQ_INLINE bool rq_approach(const rq_ray *ray, const RQ_ROM rq_ball *ball, rq_pass *pass,
                           rq_length behind) {
    return rq_approach_live(ray, RQ_FETCH(rq_ball, ball), pass, behind);
}

/* Whether the ray may have started inside the sphere or flake whose record is being read. If not,
 * it cannot hit a sphere whose centre is behind it. */
RQ_INLINE bool rq_is_hollow(const rq_tracer *work) {
    return (work->record->flags & RQ_HOLLOW) || (RQ_HAS(RQ_EDITS) && work->edits->enclosed);
}

/* Finishes the test of such a sphere. */
bool rq_intersect_ball(rq_tracer *work, const rq_pass *pass, rq_length radius);

/* The Q28 square of how many radii from a ball's centre the ray passes; -1 if it misses. */
RQ_INLINE int32_t rq_pass_through(const rq_ray *ray, const RQ_ROM rq_ball *ball, rq_pass *pass) {
    if (!rq_approach(ray, ball, pass, ball->radius)) {
        return -1;
    }
    uint32_t square = rq_square(&pass->aside);
    return square < (uint32_t)RQ_ONE / 4 ? (int32_t)square : -1;
}

#endif
