/* A participating medium: a volume seen through a transfer function. It dims a shadow ray, and
 * shows any other where its next slab ends; media/volume.c does the rest. */
#include "../../tracer/pulse.h"
#include "voxels.h"

#define OPAQUE (INT32_C(14) << 24) /* halvings that leave nothing of an rq_share */
#define MAX_SAMPLES 2048           /* twice what the host's shortest step can take */

/* A value's place in the transfer function. */
typedef struct entry {
    const RQ_ROM rq_stop *stop;
    rq_unit onward; /* towards the next */
} entry;

/* The density at a share of the ray's way through the volume. */
static RQ_STEP int32_t look_up(rq_transit *transit, rq_unit share, entry *found) {
    const RQ_ROM rq_volume *volume = transit->volume;
    rq_move_in_grid(transit, share);
    int32_t value = rq_value_in_grid(transit);
    const RQ_ROM rq_stop *stop = volume->stops;
    while (stop + 2 < volume->stops + volume->stop_count && value >= stop[1].value) {
        stop++;
    }
    int32_t onward = rq_high((value - stop->value) * 16, stop->per_width);
    found->stop = stop;
    found->onward = rq_max(0, rq_min(onward, INT32_C(1) << 16)) << 14;
    return rq_lerp(stop[0].density, stop[1].density, found->onward);
}

/* A length's share of the ray's way through the volume. */
static RQ_STEP rq_unit share_of_way(const rq_span *range, rq_length length) {
    return rq_max(rq_divide(length, range->leave - range->enter, 0), RQ_ONE / MAX_SAMPLES);
}

/* Beer's law. Shadows are soft, so double steps will do. True if no light is left. */
static RQ_STEP bool dim(rq_tracer *work, rq_transit *transit) {
    const RQ_ROM rq_volume *volume = transit->volume;
    const rq_span *range = &transit->range;
    rq_length length = rq_min(2 * volume->step, range->leave - range->enter);
    rq_unit stride = share_of_way(range, length);
    int32_t depth = 0; /* as if each stride were half as long, and a whole step */
    for (rq_unit done = 0; done < RQ_ONE && depth < RQ_ONE / 2 && rq_tick(work); done += stride) {
        rq_unit piece = rq_min(stride, RQ_ONE - done);
        entry found;
        int32_t density = look_up(transit, done + rq_halve(piece, 1), &found);
        depth += piece == stride ? density : rq_multiply(density, rq_divide(piece, stride, 0));
    }
    depth = rq_multiply(depth, rq_divide(length, volume->step, -1));
    rq_share *through = work->lighting.through_volumes;
    *through = rq_share_of(*through, rq_decay(2 * rq_max(0, rq_min(depth, OPAQUE))));
    return *through == 0;
}

/* How long one unit of the ray is outside all the instances that it is in. */
static RQ_STEP rq_unit outer_scale(const rq_tracer *work) {
    rq_unit scale = RQ_ONE;
    for (uint_fast8_t i = 0; RQ_HAS(RQ_INSTANCES) && i < work->instances->level; i++) {
        const rq_outside *outside = work->instances->outside;
        scale = rq_multiply(scale, 2 * outside[i].instance->bound.radius);
    }
    return scale;
}

/* Between two 16-bit numbers, rounded to the nearest. */
static RQ_STEP int32_t lerp_rounded(int32_t from, int32_t to, rq_unit share) {
    return (rq_lerp(from * 256, to * 256, share) + 128) >> 8;
}

/* Volumes that overlap add their densities, and mix their colours by them. */
static RQ_STEP void add_to_slab(rq_tracer *work, const entry *found, int32_t density,
                                rq_length step) {
    rq_slabs *slab = work->slabs;
    if (step < slab->step) {
        slab->depth = rq_multiply(slab->depth, rq_divide(step, slab->step, 0));
        slab->step = step;
    } else {
        density = rq_multiply(density, rq_divide(slab->step, step, 0));
    }
    bool first = slab->depth == 0;
    slab->depth = rq_min(slab->depth + density, RQ_ONE / 2);
    rq_unit part = rq_divide(density, slab->depth, 0);
    const RQ_ROM rq_stop *stop = found->stop;
    for (uint_fast8_t i = 0; i < 3; i++) {
        int32_t color = lerp_rounded(stop[0].color[i], stop[1].color[i], found->onward);
        int32_t emit = lerp_rounded(stop[0].emit[i], stop[1].emit[i], found->onward);
        slab->color[i] = (rq_share)(first ? color : lerp_rounded(slab->color[i], color, part));
        slab->emit[i] = (rq_level)(first ? emit : lerp_rounded(slab->emit[i], emit, part));
    }
}

/* Ends the ray where this volume's slab does or, if it starts in the clear, where the next begins.
 */
static RQ_STEP bool find_slab(rq_tracer *work, rq_transit *transit) {
    const RQ_ROM rq_volume *volume = transit->volume;
    const rq_span *range = &transit->range;
    rq_unit scale = outer_scale(work);
    rq_length slack = rq_divide(RQ_TOLERANCE, scale, 0); /* what the last slab's end may be off */
    rq_unit stride = share_of_way(range, volume->step);
    rq_unit done = 0;
    rq_unit piece;
    int32_t density;
    entry found;
    for (;; done += stride) {
        if (done >= RQ_ONE || range->leave - work->ray.near <= slack) {
            return false;
        }
        piece = rq_min(stride, RQ_ONE - done);
        density = look_up(transit, done + rq_halve(piece, 1), &found);
        if (density > 0) {
            break;
        }
    }
    rq_length end = rq_lerp(range->enter, range->leave, done);
    if (end - work->ray.near <= slack) {
        end = rq_lerp(range->enter, range->leave, done + piece);
        add_to_slab(work, &found, density, rq_multiply(volume->step, scale));
    }
    rq_note_hit(work, work->record, end);
    work->hit.normal = work->ray.direction; /* instances expect one */
    return true;
}

RQ_STEP bool rq_intersect_medium(rq_tracer *work, const RQ_ROM rq_volume *volume,
                                 const rq_chord *chord) {
    uint8_t *stage = &work->slabs->stage;
    bool wanted = rq_wants_any(work) || *stage == RQ_MEDIUM_UNSEEN || *stage == RQ_MEDIUM_CROSSING;
    rq_transit transit;
    if (!wanted || !rq_enter_grid(work, volume, chord, &transit)) {
        return false;
    }
    if (rq_wants_any(work)) {
        return dim(work, &transit);
    }
    if (*stage == RQ_MEDIUM_CROSSING) {
        return find_slab(work, &transit);
    }
    *stage = RQ_MEDIUM_AHEAD;
    return false;
}
