/* Tests a quarter of a patch, cell by cell. */
#include "patch.h"

#include "../../tracer/pulse.h"

static RQ_STEP rq_length look_along(rq_patch_view *view, const rq_ray *ray) {
    rq_subtract_stored(&view->origin, &view->net->center, &ray->origin);
    rq_length along = rq_dot(&view->origin, &ray->direction);
    rq_negate(&view->origin);
    rq_advance(&view->origin, &ray->direction, along);

    view->direction = &ray->direction;
    unsigned deep = rq_main_axis(ray);
    view->axes[0] = deep == 0;
    view->axes[1] = deep == 2 ? 1 : 2;
    view->axes[2] = (uint8_t)deep;
    return along;
}

static RQ_STEP void note_patch_hit(rq_tracer *work, const RQ_ROM rq_record *record,
                                   rq_length distance, const rq_patch_hit *hit) {
    rq_note_hit(work, record, distance);
    rq_note_chart(work, 0, hit->at[0] >> 14);
    rq_note_chart(work, 1, hit->at[1] >> 14);
}

RQ_STEP bool rq_intersect_patch(rq_tracer *work, const RQ_ROM rq_patch *patch) {
    uint8_t flags = patch->record.flags;
    rq_patch_view view;
    view.net = rq_at(work, patch->net);
    view.shift = flags & RQ_PATCH_SHIFT;
    rq_length along = look_along(&view, &work->ray);
    if (!rq_within(&view.origin, rq_down(RQ_FAR - 1, view.shift))) {
        return false;
    }
    rq_shift_up(&view.origin, view.shift);
    rq_shift_down(&view.origin, 2);

    rq_cell cell;
    cell.corner[0] = flags & RQ_PATCH_HALF(0) ? 0x8000U : 0;
    cell.corner[1] = flags & RQ_PATCH_HALF(1) ? 0x8000U : 0;
    cell.waiting = cell.doubled = 0;
    cell.level = 2;
    bool found = false;
    do {
        rq_patch_hit hit;
        if (!rq_descend_cell(&view, &cell) || !rq_solve_cell(&view, &cell, &hit)) {
            continue;
        }
        rq_length distance = along + rq_down(hit.depth * 4, view.shift);
        if (distance > work->ray.near && distance < work->ray.far) {
            if (rq_wants_any(work)) {
                return true;
            }
            note_patch_hit(work, &patch->record, distance, &hit);
            rq_find_patch_normal(view.net, &hit, &work->hit.normal);
            found = true;
        }
    } while (rq_next_cell(&cell) && rq_tick(work));
    return found;
}

bool rq_patch_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_patch *patch) {
    return rq_holds(header, patch->net, 1, sizeof(rq_net));
}
