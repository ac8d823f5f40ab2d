/* N-rooks sampling: no two samples share a row or a column of the pixel, like rooks that do not
 * threaten each other. */
#include "../tracer/random.h"
#include "render.h"

static bool coprime(uint16_t a, uint16_t b) {
    while (a != b) {
        if (a > b) {
            a = (uint16_t)(a - b);
        } else {
            b = (uint16_t)(b - a);
        }
    }
    return a == 1;
}

void rq_plan_samples(rq_tracer *work, uint16_t count) {
    /* A stride near the golden section spreads them best; a coprime one visits every row. */
    uint16_t stride = (uint16_t)((rq_unsigned_product(count, 25033) + 0x8000U) >> 16);
    while (!coprime(stride, count)) {
        stride--;
    }
    work->sampler->count = count;
    work->sampler->stride = stride;
    work->sampler->row = 0;
    work->sampler->share = rq_divide(1, count, 0);
}

/* A fixed stride between rows spreads them out; the first row and the jitter are the pixel's. */
RQ_STEP void rq_aim_sample(rq_tracer *work) {
    uint32_t key = rq_pixel_key(work);
    uint16_t count = work->sampler->count;
    uint16_t row = (uint16_t)(work->sampler->row + work->sampler->stride);
    if (work->sampler->index == 0) {
        row = (uint16_t)(rq_unsigned_product((uint16_t)key, count) >> 16);
    }
    work->sampler->row = row = row < count ? row : (uint16_t)(row - count);

    uint32_t jitter = rq_hash(~key + work->sampler->index);
    int32_t right = rq_stratum(work, work->sampler->index, (uint16_t)jitter);
    int32_t down = rq_stratum(work, row, (uint16_t)(jitter >> 16));
    rq_seed_random(work, false);
    rq_aim(work, (uint16_t)(right >> (18 - RQ_SUBPIXEL_BITS)),
           (uint16_t)(down >> (18 - RQ_SUBPIXEL_BITS)));
}

RQ_STEP bool rq_collect_sample(rq_tracer *work) {
    rq_sampler *sampler = work->sampler;
    bool first = sampler->index == 0;
    bool last = ++sampler->index == sampler->count;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        uint32_t sum = work->film.exposed[channel] + (first ? 0 : sampler->sum[channel]);
        sampler->sum[channel] = sum;
        if (last) {
            work->film.exposed[channel] = (uint16_t)rq_high((int32_t)sum * 4, sampler->share);
        }
    }
    return last;
}
