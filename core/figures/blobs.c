/* Blobs: the surface where a sum of Gaussian potentials reaches a threshold.
 *
 * Along any line a Gaussian is a Gaussian again, only lower, so each bounds the rate of the sum and
 * the rate of that rate by fixed multiples of its height on the line. */
#include "figures.h"

/* Only a ray that hugs the surface for a long way takes so many. It counts as touching it. */
#define MAX_STEPS 4096

/* The ray as a blob sees it, in radii of its reach. */
typedef struct passing {
    rq_pass pass;
    int32_t square; /* of its `aside`: in Q28, which is also the halvings there in Q24 */
    rq_unit beyond; /* from the closest point on to the one being looked at */
} passing;

static RQ_STEP bool pass(const rq_workspace *work, const RQ_ROM rq_blob *blob, passing *by) {
    by->square = rq_pass_through(&work->ray, &blob->reach, &by->pass);
    return by->square >= 0;
}

/* The Gaussian at a distance along the ray; 0 out of reach. */
static RQ_STEP int32_t height_at(const RQ_ROM rq_blob *blob, passing *by, rq_length distance) {
    rq_length beyond = rq_clamp(distance - by->pass.along, blob->reach.radius);
    by->beyond = rq_multiply(rq_up(beyond, blob->reach.inverse & RQ_BALL_SHIFT),
                             (rq_unit)blob->reach.inverse);
    int32_t square = by->square + rq_high(by->beyond, by->beyond);
    return square < RQ_ONE / 4 ? rq_high(4 * blob->peak, rq_fine_decay(square)) : 0;
}

RQ_INLINE bool is_reached(const rq_workspace *work, uint_fast16_t index) {
    return work->scratch.figure->reached[index / 8] >> index % 8 & 1;
}

/* Notes the blobs that reach the ray. False if even their greatest heights on it are too low. */
static RQ_STEP bool find_reached(rq_workspace *work, const RQ_ROM rq_blobs *blobs) {
    uint8_t *reached = work->scratch.figure->reached;
    int32_t most = blobs->skin;
    for (uint_fast16_t i = 0; i < blobs->count; i++) {
        const RQ_ROM rq_blob *blob = &blobs->blobs[i];
        passing by;
        if (i % 8 == 0) {
            reached[i / 8] = 0;
        }
        if (rq_may_meet(&work->ray, &blob->reach) && pass(work, blob, &by)) {
            reached[i / 8] = (uint8_t)(reached[i / 8] | 1U << i % 8);
            most += rq_max(0, height_at(blob, &by, by.pass.along));
        }
    }
    return most >= blobs->threshold;
}

/* Fills in the march at a distance. Returns how far its bounds hold: until another blob's reach. */
static RQ_STEP rq_length measure(rq_workspace *work, const RQ_ROM rq_blobs *blobs,
                                 rq_length distance) {
    rq_march *march = &work->scratch.figure->march;
    rq_length limit = RQ_FAR;
    march->excess = -blobs->threshold;
    march->rate = march->steepest = march->bend = 0;
    for (uint_fast16_t i = 0; i < blobs->count; i++) {
        const RQ_ROM rq_blob *blob = &blobs->blobs[i];
        passing by;
        if (!is_reached(work, i) || !pass(work, blob, &by) ||
            distance >= by.pass.along + blob->reach.radius) {
            continue;
        }
        if (distance < by.pass.along - blob->reach.radius) {
            limit = rq_min(limit, by.pass.along - blob->reach.radius - distance);
            continue;
        }
        int32_t height = height_at(blob, &by, distance);
        if (height != 0) {
            march->excess += height - (blob->peak >> RQ_BLOB_HALVINGS);
            march->rate -= rq_multiply(rq_multiply(height, by.beyond), blob->fall);
        }
        uint_fast8_t lower = (uint_fast8_t)(by.square >> 24);
        march->steepest += rq_down(blob->steepest, lower) + 1;
        march->bend += rq_down(blob->bend, lower) + 1;
    }
    return limit;
}

static RQ_STEP void find_normal(rq_workspace *work, const RQ_ROM rq_blobs *blobs,
                                rq_length distance) {
    work->normal = (rq_direction){{0, 0, 0}};
    for (uint_fast16_t i = 0; i < blobs->count; i++) {
        const RQ_ROM rq_blob *blob = &blobs->blobs[i];
        passing by;
        if (is_reached(work, i) && pass(work, blob, &by)) {
            int32_t pull = rq_multiply(height_at(blob, &by, distance), blob->fall);
            rq_advance(&work->normal, &by.pass.aside, -pull);
            rq_advance(&work->normal, &work->ray.direction, rq_multiply(pull, by.beyond));
        }
    }
    rq_make_normal(&work->ray, &work->normal);
}

RQ_STEP bool rq_meet_blobs(rq_workspace *work, const RQ_ROM rq_blobs *blobs) {
    if (!find_reached(work, blobs)) {
        return false;
    }
    rq_figure_scratch *scratch = work->scratch.figure;
    rq_march *march = &scratch->march;
    march->skin = blobs->skin;
    march->touch = blobs->skin / 8;
    march->side = 0;
    rq_length distance = scratch->range.enter;
    for (uint_fast16_t steps = 0; steps < MAX_STEPS; steps++) {
        rq_length limit = measure(work, blobs, distance);
        rq_length step = rq_min(rq_safe_step(march, (int)blobs->unit_bits - 30), limit);
        if (step >= scratch->range.leave - distance) {
            return false;
        }
        if (step == 0) {
            break;
        }
        distance += step;
    }
    if (!work->shadow) {
        find_normal(work, blobs, distance);
        rq_turn_outward(&work->ray, &work->normal, march->side > 0);
        rq_note_hit(work, work->record, distance);
    }
    return true;
}
