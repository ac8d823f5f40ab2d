/* Adaptive antialiasing: a pixel is the mean of its corners, unless they differ. */
#include "film.h"
#include "render.h"

#define WINDOW (RQ_TILE_SIDE + 1) /* corners each way */

/* The light at a corner of the pixel. Neighbours within a tile share it, but it depends only on
 * where it is, so tiles meet without seams. */
static const uint16_t *corner_light(rq_tracer *work, uint_fast8_t right, uint_fast8_t down) {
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
        rq_seed_random(work, true);
        rq_aim(work, 0, 0);
        rq_trace(work);
        rq_expose(work);
        work->corners->traced |= (uint16_t)((unsigned)!rq_called_off(work) << slot);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            light[channel] = work->film.exposed[channel];
        }
    }
    work->x = x;
    work->y = y;
    return light;
}

RQ_STEP bool rq_corners_differ(rq_tracer *work) {
    const uint16_t *corners[4];
    for (uint_fast8_t corner = 0; corner < 4; corner++) {
        corners[corner] = corner_light(work, corner & 1, corner >> 1);
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        int32_t least = RQ_BRIGHTEST;
        int32_t most = 0;
        uint32_t sum = 0;
        for (uint_fast8_t corner = 0; corner < 4; corner++) {
            least = rq_min(least, corners[corner][channel]);
            most = rq_max(most, corners[corner][channel]);
            sum += corners[corner][channel];
        }
        if ((int32_t)rq_encode(work, (uint16_t)most) - rq_encode(work, (uint16_t)least) >
            work->job.contrast) {
            return true;
        }
        work->film.exposed[channel] = (uint16_t)(sum / 4);
    }
    return false;
}
