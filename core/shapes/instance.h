#ifndef RQ_SHAPES_INSTANCE_H
#define RQ_SHAPES_INSTANCE_H

#include "shapes.h"

/* Each returns the next record for the ray to read. */
const RQ_ROM rq_record *rq_enter_instance(rq_tracer *work, const RQ_ROM rq_instance *stored);
const RQ_ROM rq_record *rq_leave_instance(rq_tracer *work);

/* Restates a normal of the instance's own world for the one outside. */
void rq_carry_normal_out(rq_direction *direction, const RQ_LIVE rq_instance *instance);

#endif
