/* How the tracer sees a scene that firmware has changed: see api/edit.h.
 *
 * One stretch of the scene may have a copy in RAM, which then counts instead. Offsets and stored
 * pointers still lead into the scene itself, and whoever reads a camera, a light, a material's
 * colour, a sphere or an instance asks for it with RQ_CURRENT. Without RQ_EDITS that is no code. */
#ifndef RQ_TRACER_EDITS_H
#define RQ_TRACER_EDITS_H

#include "../scene/scene.h"
#include "state.h"

/* An AVR's pointer leads to flash or to RAM, never to either. There all that is current is in RAM,
 * and what has no copy is fetched. */
#define RQ_FETCHES (RQ_IN_FLASH && RQ_HAS(RQ_EDITS))

#if RQ_FETCHES
#define RQ_LIVE
#define RQ_FETCH(type, stored) ((const type[]){*(stored)})
#define rq_dot_live rq_dot

RQ_SHARED void rq_subtract_live(rq_vector *result, const rq_vector *a, const rq_vector *b) {
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        result->at[axis] = a->at[axis] - b->at[axis];
    }
}
#else
#define RQ_LIVE RQ_ROM /* goes on every pointer to what is current */
#define RQ_FETCH(type, stored) (stored)
#define rq_dot_live rq_dot_stored
#define rq_subtract_live rq_subtract_stored
#endif

RQ_INLINE bool rq_is_edited(const rq_tracer *work, const RQ_ROM void *stored) {
    return RQ_HAS(RQ_EDITS) && (uintptr_t)stored - work->edits->first < work->edits->size;
}

RQ_INLINE const void *rq_copy_of(const rq_tracer *work, const RQ_ROM void *stored) {
    return work->edits->copy + ((uintptr_t)stored - work->edits->first);
}

/* A stored thing as it is now, until the end of the block. */
#if RQ_HAS(RQ_EDITS)
#define RQ_CURRENT(type, work, stored)                                                             \
    (rq_is_edited(work, stored) ? (const type *)rq_copy_of(work, stored) : RQ_FETCH(type, stored))
#else
#define RQ_CURRENT(type, work, stored) (stored)
#endif

/* rq_may_hit() for a stored ball. An AVR has that test only for flash, and on a tiny one it would
 * take more flash than it is worth. */
RQ_INLINE bool rq_may_hit_current(const rq_tracer *work, const RQ_ROM rq_ball *ball) {
#ifdef RQ_TINY_AVR
    (void)work, (void)ball;
    return true;
#elif RQ_FETCHES
    return rq_is_edited(work, ball) || rq_may_hit(&work->ray, ball);
#else
    return rq_may_hit(&work->ray, RQ_CURRENT(rq_ball, work, ball));
#endif
}

#endif
