/* The way into every implicit shape: its bounding sphere. */
#include "implicit.h"

static RQ_STEP bool find_chord(const rq_ray *ray, const RQ_ROM rq_ball *bound, rq_chord *chord) {
    rq_pass pass;
    if (rq_pass_through(ray, bound, &pass) < 0) {
        return false;
    }
    chord->along = pass.along;
    chord->radius = bound->radius;
    chord->range.enter = rq_max(ray->near, pass.along - bound->radius);
    chord->range.leave = rq_min(ray->far, pass.along + bound->radius);
    return true;
}

RQ_STEP bool rq_intersect_implicit(rq_tracer *work, const RQ_ROM rq_implicit *implicit) {
    uint8_t kind = implicit->record.flags;
    /* A ray that crosses a medium already ends at its nearest surface. */
    bool media_only = rq_in_medium(work) && rq_wants_nearest(work);
    rq_chord chord;
    if ((media_only && kind != RQ_IMPLICIT_MEDIUM) ||
        !find_chord(&work->ray, &implicit->bound, &chord)) {
        return false;
    }
    const RQ_ROM void *detail = rq_at(work, implicit->detail);
    if (kind == RQ_IMPLICIT_CSG) {
        return RQ_HAS(RQ_SOLIDS) && rq_intersect_csg(work, detail, &chord);
    }
    if (kind == RQ_IMPLICIT_METABALLS) {
        return RQ_HAS(RQ_BLOBS) && rq_intersect_metaballs(work, detail, &chord);
    }
    if (kind == RQ_IMPLICIT_ISOSURFACE) {
        return RQ_HAS(RQ_VOLUMES) && rq_intersect_isosurface(work, detail, &chord);
    }
    return RQ_HAS(RQ_VOLUMES) && rq_intersect_medium(work, detail, &chord);
}

bool rq_implicit_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_implicit *implicit) {
    switch (implicit->record.flags) {
    case RQ_IMPLICIT_CSG:
        return RQ_DECLARES(header, RQ_SOLIDS) && rq_csg_is_sound(header, implicit->detail);
    case RQ_IMPLICIT_METABALLS:
        return RQ_DECLARES(header, RQ_BLOBS) && rq_metaballs_are_sound(header, implicit->detail);
    case RQ_IMPLICIT_ISOSURFACE:
        return RQ_DECLARES(header, RQ_VOLUMES) && rq_volume_is_sound(header, implicit->detail, 0);
    case RQ_IMPLICIT_MEDIUM:
        return RQ_DECLARES(header, RQ_VOLUMES) && rq_volume_is_sound(header, implicit->detail, 2);
    default:
        return false;
    }
}
