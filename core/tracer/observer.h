/* Lets a program watch the tracer, as `rayquilt explain` does. Compile the core with
 * -DRQ_OBSERVER=your_function, and it calls that at each of these events. Otherwise they leave no
 * code. The state is private, so an observer holds for one release only. */
#ifndef RQ_TRACER_OBSERVER_H
#define RQ_TRACER_OBSERVER_H

#include "state.h"

/* Where an event names a subject, that is a part of the scene. */
typedef enum rq_event {
    RQ_EVENT_SAMPLE,        /* a ray is about to be aimed from the eye */
    RQ_EVENT_RAY,           /* any ray but a shadow ray sets out */
    RQ_EVENT_CANDIDATE,     /* it meets a record, and nothing nearer so far */
    RQ_EVENT_HIT,           /* it ends on the last candidate, */
    RQ_EVENT_MEDIUM,        /* or, as a path, in fog or a volume, */
    RQ_EVENT_MISS,          /* or in the background */
    RQ_EVENT_LIGHT,         /* an rq_light is considered, */
    RQ_EVENT_LAMP,          /* or an rq_lamp */
    RQ_EVENT_SHADOW_RAY,    /* the surface faces it */
    RQ_EVENT_OCCLUDER,      /* a record is in the way, though it may be of glass */
    RQ_EVENT_LIT,           /* light gets through */
    RQ_EVENT_MIRRORED_RAY,  /* Whitted's tracer goes on with this one, */
    RQ_EVENT_REFRACTED_RAY, /* and puts these two aside, as its next branch */
    RQ_EVENT_DIFFUSE_RAY,
    RQ_EVENT_COUNT
} rq_event;

#ifdef RQ_OBSERVER
void RQ_OBSERVER(rq_event event, const rq_tracer *work, const void *subject);
#define RQ_OBSERVE_AT(EVENT, work, subject) RQ_OBSERVER(RQ_EVENT_##EVENT, work, subject)
#else
#define RQ_OBSERVE_AT(EVENT, work, subject) ((void)0)
#endif

#define RQ_OBSERVE(EVENT, work) RQ_OBSERVE_AT(EVENT, work, (const void *)0)

#endif
