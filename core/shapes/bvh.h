#ifndef RQ_SHAPES_BVH_H
#define RQ_SHAPES_BVH_H

#include "shapes.h"

/* Each returns the next record for the ray to read. */
const RQ_ROM rq_record *rq_enter_bvh(rq_tracer *work, const RQ_ROM rq_bvh *bvh);
const RQ_ROM rq_record *rq_descend_bvh(rq_tracer *work, const RQ_ROM rq_bvh_node *node);

#endif
