#include "host/estimate/meter.h"

#include "core/math/kernel.h"
#include "core/rayquilt.h"
#include <math.h>

#define MOST_TILES 400
#define MOST_BLOCKS 40000000 /* about a tenth of a second */
#define MOST_SAMPLES 4       /* more cost in proportion */

static uint64_t counts[WORK_KINDS];

/* The compiler calls this in each basic block of the core. */
void __sanitizer_cov_trace_pc(void) { /* NOLINT(bugprone-reserved-identifier,cert-dcl*) */
    counts[WORK_BLOCKS]++;
}

/* These three replace the core's weak ones. */

int32_t rq_high(int32_t a, int32_t b) {
    counts[WORK_LONG_PRODUCTS]++;
    return (int32_t)(((int64_t)a * b) >> 32);
}

int32_t rq_product(rq_coarse a, rq_coarse b) {
    counts[WORK_SHORT_PRODUCTS]++;
    return a * b;
}

uint32_t rq_unsigned_product(uint16_t a, uint16_t b) {
    counts[WORK_SHORT_PRODUCTS]++;
    return (uint32_t)a * b;
}

bool RQ_PULSE(rq_workspace *work) {
    (void)work;
    return counts[WORK_BLOCKS] > 2 * MOST_BLOCKS;
}

/* Of Roberts's R2 sequence, which is spread evenly wherever it stops. */
static uint16_t tile_start(unsigned index, double step, uint16_t side) {
    unsigned pixel = (unsigned)(fmod(0.5 + index * step, 1) * side);
    return (uint16_t)(pixel - pixel % RQ_TILE_SIDE);
}

/* False if it was called off. */
static bool trace_tile(rq_workspace *work, uint16_t left, uint16_t top) {
    for (uint16_t y = top; y < top + RQ_TILE_SIDE && y < work->job.height; y++) {
        for (uint16_t x = left; x < left + RQ_TILE_SIDE && x < work->job.width; x++) {
            counts[WORK_PIXELS]++;
            if (!rq_render_pixel(work, x, y)) {
                return false;
            }
        }
    }
    return true;
}

struct work meter_picture(const rq_scene *scene, rq_job job) {
    static rq_workspace workspace;
    double scale = fmax(1, (double)job.samples / MOST_SAMPLES);
    job.samples = job.samples < MOST_SAMPLES ? job.samples : MOST_SAMPLES;
    rq_start(&workspace, scene, &job);
    for (enum work_kind kind = 0; kind < WORK_KINDS; kind++) {
        counts[kind] = 0;
    }
    struct work work = {.cut_short = true};
    for (unsigned tile = 0; tile < MOST_TILES && counts[WORK_BLOCKS] < MOST_BLOCKS; tile++) {
        work.cut_short &= !trace_tile(&workspace, tile_start(tile, 0.7548776662, job.width),
                                      tile_start(tile, 0.5698402910, job.height));
    }
    for (enum work_kind kind = 0; kind < WORK_KINDS; kind++) {
        work.of[kind] =
            (kind == WORK_PIXELS ? 1 : scale) * (double)counts[kind] / (double)counts[WORK_PIXELS];
    }
    return work;
}
