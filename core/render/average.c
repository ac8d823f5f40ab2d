/* A pixel's paths. Their light adds up in `radiance`, and only its mean is exposed. */
#include "../tracer/random.h"
#include "film.h"
#include "render.h"

#define BATCH 8U          /* samples that are spread evenly among themselves */
#define FEWEST_SAMPLES 64 /* before a pixel's noise is believed */
#define SAMPLES_A_LOOK 32U

RQ_STEP void rq_start_average(rq_tracer *work) {
    rq_walk *walk = work->walk;
    work->radiance[0] = work->radiance[1] = work->radiance[2] = 0;
    walk->seed = rq_pixel_key(work);
    walk->index = walk->rank = 0;
    walk->sum_bits = (uint8_t)(31 - rq_leading_zeros(work->job.samples * UINT32_C(2) - 1));
}

/* In Q24 of white, from a sum of so many samples. */
static int32_t mean_of(const rq_tracer *work, uint32_t sum, uint16_t count) {
    return rq_divide((int32_t)sum, count, work->walk->sum_bits + work->header->dimming - 32);
}

static uint16_t shown(const rq_tracer *work, int32_t light) {
    return rq_encode(work, rq_tone(work, rq_max(light, 0)));
}

/* The batches' variance is half the mean square of the step from each to the next. The sum of those
 * squares is kept as its root, which has the range for it. */
static RQ_STEP bool is_quiet(rq_tracer *work) {
    rq_noise *noise = work->noise;
    uint16_t count = work->walk->index;
    uint32_t total = work->radiance[0] / 4 + work->radiance[1] / 2 + work->radiance[2] / 4;
    int32_t latest = mean_of(work, total - (count == BATCH ? 0 : noise->total), BATCH) >> 4;
    rq_vector steps = {{noise->steps, latest - noise->latest, 0}};
    noise->steps = count == BATCH ? 0 : rq_normalize(&steps);
    noise->total = total;
    noise->latest = latest;
    if (count < FEWEST_SAMPLES || count % SAMPLES_A_LOOK != 0) {
        return false;
    }
    const rq_unit half_root_of_2 = 759250125;
    int32_t error =
        rq_multiply(rq_divide(noise->steps, (uint16_t)(count / BATCH), 4 - 30), half_root_of_2);
    int32_t mean = mean_of(work, total, count);
    return (uint16_t)(shown(work, mean + error) - shown(work, mean - error)) / 2 <
           work->job.contrast;
}

RQ_STEP bool rq_wants_another_path(rq_tracer *work) {
    rq_walk *walk = work->walk;
    /* Adds 1 from the other end, so that `rank` stays the index with its bits reversed. */
    uint16_t bit = 0x8000U;
    for (; walk->rank & bit; bit >>= 1) {
        walk->rank ^= bit;
    }
    walk->rank |= bit;
    return ++walk->index < work->job.samples && !(RQ_HAS(RQ_ANTIALIAS) && work->job.contrast &&
                                                  walk->index % BATCH == 0 && is_quiet(work));
}

void rq_expose_average(rq_tracer *work) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_expose_channel(work, channel, mean_of(work, work->radiance[channel], work->walk->index));
    }
}
