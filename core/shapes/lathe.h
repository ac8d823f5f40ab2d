/* The steps of a lathe's test, for solids that have one as a part. */
#ifndef RQ_SHAPES_LATHE_H
#define RQ_SHAPES_LATHE_H

#include "shapes.h"

enum rq_way {
    RQ_EITHER_WAY,
    RQ_ENTERING,
    RQ_LEAVING
};

/* Finds where the ray first goes through the surface that way, within `range`, and ends the range
 * there. Returns the way that it goes, or RQ_EITHER_WAY if there is no such place. */
uint_fast8_t rq_cross_lathe(rq_tracer *work, const rq_ray *ray, const RQ_ROM rq_lathe *lathe,
                            rq_span *range, uint_fast8_t way);

/* Takes a point of the surface in the hit's `normal`, and leaves the outward normal there. */
void rq_find_lathe_normal(rq_tracer *work, const RQ_ROM rq_lathe *lathe);

#endif
