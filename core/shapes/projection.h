/* Flat shapes are projected along the ray, which becomes the origin of a 2D picture, and the edges
 * that cross the picture's positive u axis are counted. A corner's projection depends only on it
 * and the ray, and the side test is exact, so neighbours agree on their shared edge: no ray slips
 * between them. */
#ifndef RQ_SHAPES_PROJECTION_H
#define RQ_SHAPES_PROJECTION_H

#include "shapes.h"

/* The picture's u and v are the world's axes other than w, which the ray is most nearly along. */
enum rq_picture_axis {
    RQ_U,
    RQ_V
};

RQ_INLINE unsigned rq_world_axis(unsigned w, enum rq_picture_axis axis) {
    return w <= (unsigned)axis ? (unsigned)axis + 1 : (unsigned)axis;
}

/* Of a point that is so far from the ray's origin on the world's `axis`, and on w. */
RQ_INLINE int32_t rq_project_along(const rq_ray *ray, unsigned axis, rq_length across, unsigned w,
                                   rq_length along) {
    return rq_high(across, ray->direction.at[w]) - rq_high(along, ray->direction.at[axis]);
}

/* For an edge whose ends lie on either side of the u axis: whether it crosses the positive half.
 * That is the sign of a cross product, taken exactly, and always from the lower end. */
RQ_INLINE bool rq_passes_right(const rq_segment *edge) {
    const int32_t *u = edge->u;
    const int32_t *v = edge->v;
    if ((u[0] ^ u[1]) >= 0) {
        return u[0] >= 0;
    }
    int32_t high = rq_high(u[0], v[1]);
    int32_t other = rq_high(u[1], v[0]);
    if (high != other) {
        return (high > other) == (v[0] < 0);
    }
    uint32_t low = (uint32_t)u[0] * (uint32_t)v[1];
    uint32_t other_low = (uint32_t)u[1] * (uint32_t)v[0];
    return low == other_low || (low > other_low) == (v[0] < 0);
}

/* Scales one coordinate of a triangle's corners up as far as it goes, for rq_area_opposite(). */
RQ_INLINE void rq_magnify(rq_vector *corners) {
    rq_shift_up(corners, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(corners) | 1) - 1));
}

/* Of the part of a triangle between the origin and the edge from corner j to corner k. */
RQ_INLINE int32_t rq_area_opposite(const rq_vector *u, const rq_vector *v, uint_fast8_t j,
                                   uint_fast8_t k) {
    return rq_halve(rq_high(u->at[j], v->at[k]), 1) - rq_halve(rq_high(u->at[k], v->at[j]), 1);
}

#endif
