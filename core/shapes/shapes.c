#include "shapes.h"

RQ_STEP void rq_note_local_point(rq_tracer *work) {
    *work->search.local_point = work->ray.origin;
    rq_advance(work->search.local_point, &work->ray.direction, work->ray.far);
    for (uint_fast8_t axis = 0; axis < 2 && RQ_USES(work, RQ_BUMPS); axis++) {
        work->search.local_axes[axis] = (rq_direction){{0, 0, 0}};
        work->search.local_axes[axis].at[axis] = RQ_ONE;
    }
}
