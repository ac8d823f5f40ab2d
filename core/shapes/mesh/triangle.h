#ifndef RQ_SHAPES_MESH_TRIANGLE_H
#define RQ_SHAPES_MESH_TRIANGLE_H

#include "facet.h"

/* As a shape's own function does, for the triangle in the facet's `row`. */
bool rq_intersect_facet(rq_tracer *work, rq_facet *facet);

#endif
