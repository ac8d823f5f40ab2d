#ifndef RQ_SHAPES_MESH_TRIANGLE_H
#define RQ_SHAPES_MESH_TRIANGLE_H

#include "facet.h"

/* As a shape's own function does, for the triangle in one row of the leaf. */
bool rq_intersect_facet(rq_tracer *work, const RQ_ROM rq_mesh *mesh, rq_facet *facet,
                        uint_fast8_t row);

#endif
