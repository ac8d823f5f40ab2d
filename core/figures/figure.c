/* The way into every figure: its bounding sphere. */
#include "figures.h"

static RQ_STEP bool find_range(rq_workspace *work, const RQ_ROM rq_ball *bound) {
    rq_figure_scratch *scratch = work->scratch.figure;
    rq_pass pass;
    if (!rq_may_meet(&work->ray, bound) || rq_pass_through(&work->ray, bound, &pass) < 0) {
        return false;
    }
    scratch->along = pass.along;
    scratch->range.enter = rq_max(work->ray.near, scratch->along - bound->radius);
    scratch->range.leave = rq_min(work->ray.far, scratch->along + bound->radius);
    return true;
}

RQ_STEP bool rq_meet_figure(rq_workspace *work, const RQ_ROM rq_figure *figure) {
    uint8_t kind = figure->record.flags;
    /* A ray that crosses mist already ends at its nearest surface. */
    bool mist_only = rq_in_mist(work) && !work->shadow;
    if ((mist_only && kind != RQ_FIGURE_MIST) || !find_range(work, &figure->bound)) {
        return false;
    }
    const RQ_ROM void *detail = rq_at(work, figure->detail);
    if (kind == RQ_FIGURE_SOLID) {
        return RQ_HAS(RQ_SOLIDS) && rq_meet_solid(work, detail);
    }
    if (kind == RQ_FIGURE_BLOBS) {
        return RQ_HAS(RQ_BLOBS) && rq_meet_blobs(work, detail);
    }
    if (kind == RQ_FIGURE_ISOSURFACE) {
        return RQ_HAS(RQ_VOLUMES) && rq_meet_isosurface(work, detail);
    }
    return RQ_HAS(RQ_VOLUMES) && rq_meet_mist(work, detail);
}
