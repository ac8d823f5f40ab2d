#include "facet.h"

#include "../projection.h"

/* A corner weighs as much as the part of the triangle that lies opposite it. */
RQ_STEP void rq_weigh_corners(rq_facet *facet) {
    rq_magnify(&facet->u);
    rq_magnify(&facet->v);
    rq_vector areas;
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        areas.at[i] = rq_abs(rq_area_opposite(&facet->u, &facet->v, j, k)) / 4 + 1;
    }
    int32_t whole = areas.x + areas.y + areas.z;
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros((uint32_t)whole) - 1);
    rq_shift_up(&areas, bits);
    rq_unit root = rq_inverse_root((uint32_t)rq_up(whole, bits));
    rq_scale(&areas, rq_multiply(root, root));
    facet->weights[0] = rq_coarsen(areas.x);
    facet->weights[1] = (rq_coarse)rq_min(rq_coarsen(areas.y), RQ_WHOLE - facet->weights[0]);
    facet->weights[2] = RQ_WHOLE - facet->weights[0] - facet->weights[1];
}
