#ifndef RQ_SHAPES_INSTANCE_H
#define RQ_SHAPES_INSTANCE_H

#include "shapes.h"

/* Each returns the next record for the ray to read. */
const RQ_ROM rq_record *rq_enter_instance(rq_tracer *work, const RQ_ROM rq_instance *stored);
const RQ_ROM rq_record *rq_leave_instance(rq_tracer *work);

#endif
