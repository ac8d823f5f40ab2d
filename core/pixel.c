/* From samples to a pixel: one in its middle, N rooks, or its corners and more where they differ.
 */
#include "math/noise.h"
#include "tracer.h"

#define MIDDLE (1U << (RQ_SUBPIXEL_BITS - 1))
#define WINDOW (RQ_TILE_SIDE + 1) /* corners each way */

/* From here on, `light` is Q16 and below 1. */
#define BRIGHTEST UINT16_MAX

RQ_INLINE uint32_t pixel_key(const rq_workspace *work) {
    return rq_hash((uint32_t)work->y << 16 | work->x);
}

static RQ_STEP void expose(rq_workspace *work) {
    uint_fast8_t bits = (uint_fast8_t)(10 - work->header->dimming);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->light[channel] =
            (uint32_t)rq_min(rq_down((int32_t)work->light[channel], bits), BRIGHTEST);
    }
}

RQ_INLINE void seed_chance(rq_workspace *work, bool lone) {
    if (RQ_USES(work, RQ_BLUR | RQ_GLOW)) {
        work->chance->seed = pixel_key(work);
        work->chance->draws = 0;
        work->chance->lone = lone;
    }
}

RQ_INLINE void trace_one(rq_workspace *work, uint16_t right, uint16_t down) {
    seed_chance(work, true);
    rq_aim(work, right, down);
    rq_trace(work);
    expose(work);
}

/* No two samples share a row or a column of the pixel, like rooks that do not threaten each other.
 * A fixed stride between rows spreads them out; the first row and the jitter are the pixel's. */
static RQ_STEP void aim_at_rook(rq_workspace *work) {
    uint32_t key = pixel_key(work);
    uint16_t count = work->samples->count;
    uint16_t row = (uint16_t)(work->samples->row + work->samples->stride);
    if (work->samples->index == 0) {
        row = (uint16_t)(rq_unsigned_product((uint16_t)key, count) >> 16);
    }
    work->samples->row = row = row < count ? row : (uint16_t)(row - count);

    uint32_t jitter = rq_hash(~key + work->samples->index);
    int32_t right = rq_stratum(work, work->samples->index, (uint16_t)jitter);
    int32_t down = rq_stratum(work, row, (uint16_t)(jitter >> 16));
    seed_chance(work, false);
    rq_aim(work, (uint16_t)(right >> (18 - RQ_SUBPIXEL_BITS)),
           (uint16_t)(down >> (18 - RQ_SUBPIXEL_BITS)));
}

/* Adds the sample to the sum, and leaves the mean in `light` once there are enough. */
static RQ_STEP bool collect_rook(rq_workspace *work) {
    expose(work);
    bool first = work->samples->index == 0;
    bool last = ++work->samples->index == work->samples->count;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        uint32_t sum = work->light[channel] + (first ? 0 : work->samples->sum[channel]);
        work->samples->sum[channel] = sum;
        if (last) {
            work->light[channel] = (uint32_t)rq_high((int32_t)sum * 4, work->samples->share);
        }
    }
    return last;
}

RQ_INLINE void trace_rooks(rq_workspace *work) {
    work->samples->index = 0;
    do {
        aim_at_rook(work);
        rq_trace(work);
    } while (!collect_rook(work));
}

/* The value that is stored for an amount of light, both Q16. */
RQ_INLINE uint16_t encode(const rq_workspace *work, uint16_t light) {
    if (!RQ_HAS(RQ_GAMMA) || !work->header->gamma) {
        return light;
    }
    uint16_t root = (uint16_t)(rq_root((rq_unit)light * 0x4000) >> 14);
    return (uint16_t)rq_min(rq_curve_at(rq_at(work, work->header->gamma), root) * INT32_C(4),
                            BRIGHTEST);
}

/* The light at a corner of the pixel. Neighbours within a tile share it, but it depends only on
 * where it is, so tiles meet without seams. */
static const uint16_t *corner_light(rq_workspace *work, uint_fast8_t right, uint_fast8_t down) {
    uint16_t x = work->x;
    uint16_t y = work->y;
    if ((uint16_t)(x - work->corners->x) >= RQ_TILE_SIDE ||
        (uint16_t)(y - work->corners->y) >= RQ_TILE_SIDE) {
        work->corners->x = x;
        work->corners->y = y;
        work->corners->traced = 0;
    }
    work->x = (uint16_t)(x + right);
    work->y = (uint16_t)(y + down);
    unsigned slot =
        (unsigned)(work->y - work->corners->y) * WINDOW + (unsigned)(work->x - work->corners->x);
    uint16_t *light = work->corners->light[slot];
    if (!(work->corners->traced & (1U << slot))) {
        work->corners->traced |= (uint16_t)(1U << slot);
        trace_one(work, 0, 0);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            light[channel] = (uint16_t)work->light[channel];
        }
    }
    work->x = x;
    work->y = y;
    return light;
}

/* Leaves the corners' mean in `light`, and says whether they differ too much for that to do. */
static bool corners_differ(rq_workspace *work) {
    const uint16_t *corners[4];
    for (uint_fast8_t corner = 0; corner < 4; corner++) {
        corners[corner] = corner_light(work, corner & 1, corner >> 1);
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        int32_t least = BRIGHTEST;
        int32_t most = 0;
        uint32_t sum = 0;
        for (uint_fast8_t corner = 0; corner < 4; corner++) {
            least = rq_min(least, corners[corner][channel]);
            most = rq_max(most, corners[corner][channel]);
            sum += corners[corner][channel];
        }
        if ((int32_t)encode(work, (uint16_t)most) - encode(work, (uint16_t)least) >
            work->job.contrast) {
            return true;
        }
        work->light[channel] = sum / 4;
    }
    return false;
}

static RQ_STEP const rq_pixel *develop(rq_workspace *work) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        uint16_t value = encode(work, (uint16_t)work->light[channel]);
        /* Times 255 / 65,536, to nearest. */
        work->pixel.channel[channel] = (uint8_t)((value - (value >> 8) + 128U) >> 8);
    }
    return &work->pixel;
}

const rq_pixel *rq_render_pixel(rq_workspace *work, uint16_t x, uint16_t y) {
    work->x = x;
    work->y = y;
    if (RQ_HAS(RQ_ANTIALIAS) && work->job.contrast) {
        if (corners_differ(work)) {
            trace_rooks(work);
        }
    } else if (RQ_HAS(RQ_SAMPLES) && work->job.samples > 1) {
        trace_rooks(work);
    } else {
        trace_one(work, MIDDLE, MIDDLE);
    }
    return develop(work);
}

void rq_render_tile(rq_workspace *work, uint16_t column, uint16_t row,
                    rq_pixel pixels[RQ_TILE_PIXELS]) {
    for (unsigned down = 0; down < RQ_TILE_SIDE; down++) {
        for (unsigned right = 0; right < RQ_TILE_SIDE; right++) {
            uint32_t x = (uint32_t)column * RQ_TILE_SIDE + right;
            uint32_t y = (uint32_t)row * RQ_TILE_SIDE + down;
            *pixels++ = x < work->job.width && y < work->job.height
                            ? *rq_render_pixel(work, (uint16_t)x, (uint16_t)y)
                            : (rq_pixel){{0, 0, 0}};
        }
    }
}
