/* For a facet that the ray crosses, and whose corners have normals. */
#ifndef RQ_SHAPES_MESH_SMOOTH_H
#define RQ_SHAPES_MESH_SMOOTH_H

#include "../plane.h"
#include "facet.h"

/* Gives the hit the smooth surface's normal. */
void rq_bend_normal(rq_tracer *work, rq_facet *facet);

/* Whether a shadow ray meets it only for its being flat, and would pass the smooth surface. */
bool rq_is_false_shadow(rq_tracer *work, rq_facet *facet, const rq_crossing *crossing);

#endif
