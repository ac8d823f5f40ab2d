/* A volume seen through a transfer function. It dims a shadow ray, and shows any other where its
 * next slab ends; slabs.c does the rest. */
#include "figures.h"

#define OPAQUE (INT32_C(14) << 24) /* halvings that leave nothing of an rq_share */
#define MAX_SAMPLES 2048           /* twice what the host's shortest step can take */

/* A value's place in the transfer function. */
typedef struct entry {
    const RQ_ROM rq_stop *stop;
    rq_unit onward; /* towards the next */
} entry;

/* The density at a share of the ray's way through the volume. */
static RQ_STEP int32_t look_up(rq_workspace *work, const RQ_ROM rq_volume *volume, rq_unit share,
                               entry *found) {
    rq_move_in_grid(work->scratch.figure->transit, share);
    int32_t value = rq_value_in_grid(work, volume);
    const RQ_ROM rq_stop *stop = volume->stops;
    while (stop + 2 < volume->stops + volume->stop_count && value >= stop[1].value) {
        stop++;
    }
    int32_t onward = rq_high((value - stop->value) * 16, stop->per_width);
    found->stop = stop;
    found->onward = rq_max(0, rq_min(onward, INT32_C(1) << 16)) << 14;
    return rq_between(stop[0].density, stop[1].density, found->onward);
}

/* A length's share of the ray's way through the volume. */
static RQ_STEP rq_unit share_of(const rq_workspace *work, rq_length length) {
    const rq_span *range = &work->scratch.figure->range;
    return rq_max(rq_divide(length, range->leave - range->enter, 0), RQ_ONE / MAX_SAMPLES);
}

/* Beer's law. Shadows are soft, so double steps will do. True if no light is left. */
static RQ_STEP bool dim(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    const rq_span *range = &work->scratch.figure->range;
    rq_length length = rq_min(2 * volume->step, range->leave - range->enter);
    rq_unit stride = share_of(work, length);
    int32_t depth = 0; /* as if each stride were half as long, and a whole step */
    for (rq_unit done = 0; done < RQ_ONE && depth < RQ_ONE / 2; done += stride) {
        rq_unit piece = rq_min(stride, RQ_ONE - done);
        entry found;
        int32_t density = look_up(work, volume, done + piece / 2, &found);
        depth += piece == stride ? density : rq_multiply(density, rq_divide(piece, stride, 0));
    }
    depth = rq_multiply(depth, rq_divide(length, volume->step, -1));
    rq_mist *mist = work->mist;
    mist->clearness = rq_blend(mist->clearness, rq_decay(2 * rq_max(0, rq_min(depth, OPAQUE))));
    return mist->clearness == 0;
}

/* How long one unit of the ray is outside all the instances that it is in. */
static RQ_STEP rq_unit outer_scale(const rq_workspace *work) {
    rq_unit scale = RQ_ONE;
    for (uint_fast8_t i = 0; RQ_HAS(RQ_INSTANCES) && i < work->nest->level; i++) {
        const rq_outside *outside = work->nest->outside;
        scale = rq_multiply(scale, 2 * outside[i].instance->bound.radius);
    }
    return scale;
}

/* Between two 16-bit numbers, rounded to the nearest. */
static RQ_STEP int32_t mix(int32_t from, int32_t to, rq_unit share) {
    return (rq_between(from * 256, to * 256, share) + 128) >> 8;
}

/* Volumes that overlap add their densities, and mix their colours by them. */
static RQ_STEP void add_to_slab(rq_workspace *work, const entry *found, int32_t density,
                                rq_length step) {
    rq_mist *mist = work->mist;
    if (step < mist->step) {
        mist->depth = rq_multiply(mist->depth, rq_divide(step, mist->step, 0));
        mist->step = step;
    } else {
        density = rq_multiply(density, rq_divide(mist->step, step, 0));
    }
    bool first = mist->depth == 0;
    mist->depth = rq_min(mist->depth + density, RQ_ONE / 2);
    rq_unit part = rq_divide(density, mist->depth, 0);
    const RQ_ROM rq_stop *stop = found->stop;
    for (uint_fast8_t i = 0; i < 3; i++) {
        int32_t color = mix(stop[0].color[i], stop[1].color[i], found->onward);
        int32_t emit = mix(stop[0].emit[i], stop[1].emit[i], found->onward);
        work->albedo[i] = (rq_share)(first ? color : mix(work->albedo[i], color, part));
        mist->emit[i] = (rq_level)(first ? emit : mix(mist->emit[i], emit, part));
    }
}

/* Ends the ray where this volume's slab does or, if it starts in the clear, where the next begins.
 */
static RQ_STEP bool find_slab(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    const rq_span *range = &work->scratch.figure->range;
    rq_unit scale = outer_scale(work);
    rq_length slack = rq_divide(RQ_TOLERANCE, scale, 0); /* what the last slab's end may be off */
    rq_unit stride = share_of(work, volume->step);
    rq_unit done = 0;
    rq_unit piece;
    int32_t density;
    entry found;
    for (;; done += stride) {
        if (done >= RQ_ONE || range->leave - work->ray.near <= slack) {
            return false;
        }
        piece = rq_min(stride, RQ_ONE - done);
        density = look_up(work, volume, done + piece / 2, &found);
        if (density > 0) {
            break;
        }
    }
    rq_length end = rq_between(range->enter, range->leave, done);
    if (end - work->ray.near <= slack) {
        end = rq_between(range->enter, range->leave, done + piece);
        add_to_slab(work, &found, density, rq_multiply(volume->step, scale));
    }
    rq_note_hit(work, work->record, end);
    work->normal = work->ray.direction; /* instances expect one */
    return true;
}

RQ_STEP bool rq_meet_mist(rq_workspace *work, const RQ_ROM rq_volume *volume) {
    uint8_t *stage = &work->mist->stage;
    bool wanted = work->shadow || *stage == RQ_MIST_UNSEEN || *stage == RQ_MIST_CROSSING;
    if (!wanted || !rq_enter_grid(work, volume)) {
        return false;
    }
    if (work->shadow) {
        return dim(work, volume);
    }
    if (*stage == RQ_MIST_CROSSING) {
        return find_slab(work, volume);
    }
    *stage = RQ_MIST_AHEAD;
    return false;
}
