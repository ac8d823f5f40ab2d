/* The way into the world of a shape that is scaled unevenly, for instances and parts of solids. */
#ifndef RQ_SHAPES_STRETCH_H
#define RQ_SHAPES_STRETCH_H

#include "shapes.h"

/* Relates distances along a ray in the two worlds. Their ratio depends on its direction. */
typedef struct rq_gauge {
    rq_length along; /* the outer distance of the inner ray's origin */
    rq_length reach; /* the outer length of RQ_WORLD */
} rq_gauge;

RQ_INLINE bool rq_is_stretched(const RQ_LIVE rq_instance *instance) {
    return RQ_HAS(RQ_STRETCH) && instance->stretch_bits != 0;
}

/* Makes the inner ray, with its range. False if it misses that world; `inner` is then spoilt. */
bool rq_stretch_ray(const rq_ray *outer, const RQ_LIVE rq_instance *instance, rq_ray *inner,
                    rq_gauge *gauge);

/* Distances beyond the inner world stop at its edge. */
rq_length rq_inner_distance(const rq_gauge *gauge, rq_length outer);
rq_length rq_outer_distance(const rq_gauge *gauge, rq_length inner);

#endif
