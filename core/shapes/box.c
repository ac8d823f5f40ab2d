/* Boxes along the axes: the ray is inside one while it is inside all three of its slabs. */
#include "shapes.h"

RQ_STEP bool rq_intersect_box(rq_tracer *work, const RQ_ROM rq_box *box) {
    const rq_ray *ray = &work->ray;
    rq_length enter = -RQ_FAR;
    rq_length leave = RQ_FAR;
    uint_fast8_t enter_axis = 0;
    uint_fast8_t leave_axis = 0;
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        rq_unit pace = ray->direction.at[axis];
        rq_length to_min = rq_divide(box->min.at[axis] - ray->origin.at[axis], pace, 0);
        rq_length to_max = rq_divide(box->max.at[axis] - ray->origin.at[axis], pace, 0);
        if (rq_min(to_min, to_max) > enter) {
            enter = rq_min(to_min, to_max);
            enter_axis = axis;
        }
        if (rq_max(to_min, to_max) < leave) {
            leave = rq_max(to_min, to_max);
            leave_axis = axis;
        }
        if (enter > leave || leave <= ray->near || enter >= ray->far) {
            return false;
        }
    }

    bool leaving = enter <= ray->near;
    if (leaving && leave >= ray->far) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        uint_fast8_t axis = leaving ? leave_axis : enter_axis;
        rq_note_hit(work, &box->record, leaving ? leave : enter);
        work->hit.normal = (rq_direction){{0, 0, 0}};
        work->hit.normal.at[axis] = (ray->direction.at[axis] > 0) == leaving ? RQ_ONE : -RQ_ONE;
    }
    return true;
}

RQ_ALWAYS_SOUND(box)
