/* Settles in 16 bits what most rays would ask of a leaf. */
#ifndef RQ_SHAPES_MESH_SIEVE_H
#define RQ_SHAPES_MESH_SIEVE_H

#include "facet.h"

/* Marks as `waiting` the triangles that have corners on all four sides of the ray. */
void rq_sift_leaf(rq_tracer *work, rq_facet *facet);

enum rq_guess {
    RQ_OUTSIDE,
    RQ_INSIDE,
    RQ_NEAR_AN_EDGE
};

/* Projects the facet's corners roughly, and says where the ray passes. */
void rq_project_roughly(rq_tracer *work, rq_facet *facet);
enum rq_guess rq_guess_side(const rq_facet *facet);

#endif
