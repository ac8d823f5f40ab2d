/* Metaballs: the surface where a sum of Gaussian potentials reaches a threshold.
 *
 * Along any line a Gaussian is a Gaussian again, only lower, so each bounds the rate of the sum and
 * the rate of that rate by fixed multiples of its height on the line. */
#include "../../tracer/pulse.h"
#include "implicit.h"
#include "march.h"

/* Only a ray that hugs the surface for a long way takes so many. It counts as touching it. */
#define MAX_STEPS 4096

/* A ray's way through the field. */
typedef struct field_ray {
    rq_march march;
    uint8_t reached[RQ_MAX_METABALLS / 8]; /* a bit for each ball that it passes */
} field_ray;

/* The ray as a ball sees it, in radii of its reach. */
typedef struct passing {
    rq_pass pass;
    int32_t square; /* of its `aside`: in Q28, which is also the halvings there in Q24 */
    rq_unit beyond; /* from the closest point on to the one being looked at */
} passing;

static RQ_STEP bool passes_metaball(const rq_tracer *work, const RQ_ROM rq_metaball *ball,
                                    passing *by) {
    by->square = rq_pass_through(&work->ray, &ball->reach, &by->pass);
    return by->square >= 0;
}

/* The Gaussian at a distance along the ray; 0 out of reach. */
static RQ_STEP int32_t height_at(const RQ_ROM rq_metaball *ball, passing *by, rq_length distance) {
    rq_length beyond = rq_clamp(distance - by->pass.along, ball->reach.radius);
    by->beyond = rq_multiply(rq_up(beyond, ball->reach.inverse & RQ_BALL_SHIFT),
                             (rq_unit)ball->reach.inverse);
    int32_t square = by->square + rq_high(by->beyond, by->beyond);
    return square < RQ_ONE / 4 ? rq_high(4 * ball->peak, rq_fine_decay(square)) : 0;
}

RQ_INLINE bool is_reached(const field_ray *field, uint_fast16_t index) {
    return field->reached[index / 8] >> index % 8 & 1;
}

/* Notes the balls that reach the ray. False if even their greatest heights on it are too low. */
static RQ_STEP bool find_reached(const rq_tracer *work, const RQ_ROM rq_metaballs *metaballs,
                                 uint8_t *reached) {
    int32_t most = metaballs->skin;
    for (uint_fast16_t i = 0; i < metaballs->count; i++) {
        const RQ_ROM rq_metaball *ball = &metaballs->balls[i];
        passing by;
        if (i % 8 == 0) {
            reached[i / 8] = 0;
        }
        if (rq_may_hit(&work->ray, &ball->reach) && passes_metaball(work, ball, &by)) {
            reached[i / 8] = (uint8_t)(reached[i / 8] | 1U << i % 8);
            most += rq_max(0, height_at(ball, &by, by.pass.along));
        }
    }
    return most >= metaballs->threshold;
}

/* Fills in the march at a distance. Returns how far its bounds hold: until another ball's reach. */
static RQ_STEP rq_length measure_metaballs(const rq_tracer *work,
                                           const RQ_ROM rq_metaballs *metaballs, field_ray *field,
                                           rq_length distance) {
    rq_march *march = &field->march;
    rq_length limit = RQ_FAR;
    march->excess = -metaballs->threshold;
    march->rate = march->steepest = march->bend = 0;
    for (uint_fast16_t i = 0; i < metaballs->count; i++) {
        const RQ_ROM rq_metaball *ball = &metaballs->balls[i];
        passing by;
        if (!is_reached(field, i) || !passes_metaball(work, ball, &by) ||
            distance >= by.pass.along + ball->reach.radius) {
            continue;
        }
        if (distance < by.pass.along - ball->reach.radius) {
            limit = rq_min(limit, by.pass.along - ball->reach.radius - distance);
            continue;
        }
        int32_t height = height_at(ball, &by, distance);
        if (height != 0) {
            march->excess += height - (ball->peak >> RQ_METABALL_HALVINGS);
            march->rate -= rq_multiply(rq_multiply(height, by.beyond), ball->fall);
        }
        uint_fast8_t lower = (uint_fast8_t)(by.square >> 24);
        march->steepest += rq_down(ball->steepest, lower) + 1;
        march->bend += rq_down(ball->bend, lower) + 1;
    }
    return limit;
}

static RQ_STEP void find_blob_normal(rq_tracer *work, const RQ_ROM rq_metaballs *metaballs,
                                     const field_ray *field, rq_length distance) {
    work->hit.normal = (rq_direction){{0, 0, 0}};
    for (uint_fast16_t i = 0; i < metaballs->count; i++) {
        const RQ_ROM rq_metaball *ball = &metaballs->balls[i];
        passing by;
        if (is_reached(field, i) && passes_metaball(work, ball, &by)) {
            int32_t pull = rq_multiply(height_at(ball, &by, distance), ball->fall);
            rq_advance(&work->hit.normal, &by.pass.aside, -pull);
            rq_advance(&work->hit.normal, &work->ray.direction, rq_multiply(pull, by.beyond));
        }
    }
    rq_make_normal(&work->ray, &work->hit.normal);
}

RQ_STEP bool rq_intersect_metaballs(rq_tracer *work, const RQ_ROM rq_metaballs *metaballs,
                                    const rq_chord *chord) {
    field_ray field;
    if (!find_reached(work, metaballs, field.reached)) {
        return false;
    }
    rq_march *march = &field.march;
    march->skin = metaballs->skin;
    march->touch = rq_halve(metaballs->skin, 3);
    march->side = 0;
    rq_length distance = chord->range.enter;
    for (uint_fast16_t steps = 0; steps < MAX_STEPS; steps++) {
        rq_length limit = measure_metaballs(work, metaballs, &field, distance);
        rq_length step = rq_min(rq_safe_step(march, (int)metaballs->unit_bits - 30), limit);
        if (step >= chord->range.leave - distance || !rq_tick(work)) {
            return false;
        }
        if (step == 0) {
            break;
        }
        distance += step;
    }
    if (rq_wants_nearest(work)) {
        find_blob_normal(work, metaballs, &field, distance);
        rq_turn_outward(&work->ray, &work->hit.normal, march->side > 0);
        rq_note_hit(work, work->record, distance);
    }
    return true;
}

bool rq_metaballs_are_sound(const RQ_ROM rq_header *header, rq_offset at) {
    const RQ_ROM rq_metaballs *metaballs = rq_after(header, at);
    return rq_holds(header, at, 1, sizeof *metaballs) && metaballs->count <= RQ_MAX_METABALLS &&
           metaballs->unit_bits <= 30 &&
           rq_holds_array(header, metaballs->balls, metaballs->count, sizeof(rq_metaball));
}
