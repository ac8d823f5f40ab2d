/* For a facet that the ray crosses, and whose corners have normals. */
#ifndef RQ_SHAPES_MESH_SMOOTH_H
#define RQ_SHAPES_MESH_SMOOTH_H

#include "facet.h"

/* Gives the hit the smooth surface's normal. The facet has been weighed. */
void rq_bend_normal(rq_tracer *work, const rq_facet *facet);

/* Whether a shadow ray has only just left a smooth surface. */
RQ_INLINE bool rq_is_close_shadow(const rq_tracer *work, const rq_facet *facet) {
    rq_length reach = rq_up(2 * RQ_LEAF_REACH, facet->leaf.shift);
    return work->hit.bent && !rq_in_air(work) &&
           facet->crossing.gap <= rq_multiply(work->ray.near + reach, facet->crossing.slope);
}

/* Whether such a ray meets the weighed facet only for its being flat, and would pass the smooth
 * surface. */
bool rq_is_false_shadow(rq_tracer *work, rq_facet *facet);

#endif
