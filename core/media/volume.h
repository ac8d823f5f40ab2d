/* The steps of crossing the media of volumes, once the ray's nearest surface is known. After each
 * rq_next_slab the tracer traverses the shapes again, and if rq_enter_slab finds anything to light,
 * it gathers the lights and calls rq_leave_slab. */
#ifndef RQ_MEDIA_VOLUME_H
#define RQ_MEDIA_VOLUME_H

#include "../tracer/tracer.h"

bool rq_enter_medium(rq_tracer *work); /* false if none lies ahead, or it has just been crossed */
bool rq_next_slab(rq_tracer *work);
bool rq_enter_slab(rq_tracer *work);
void rq_leave_slab(rq_tracer *work);

/* For a path, in place of those two. It ends in the slab that takes its weight below `stamina`, a
 * random share; then the ray ends there too, and the second function takes the slab's colours. */
bool rq_ends_in_slab(rq_tracer *work, rq_share stamina);
void rq_take_slab(rq_tracer *work);

#endif
