/* A pixel takes one sample in its middle, several all over it, its corners and perhaps more, or
 * the mean of its paths. */
#include "../rayquilt.h"
#include "../tracer/random.h"
#include "film.h"
#include "render.h"

#define MIDDLE (1U << (RQ_SUBPIXEL_BITS - 1))

RQ_INLINE bool is_adaptive(const rq_tracer *work) {
    return RQ_HAS(RQ_ANTIALIAS) && work->job.contrast;
}

RQ_INLINE bool takes_several(const rq_tracer *work) {
    return is_adaptive(work) || (RQ_HAS(RQ_SAMPLES) && work->job.samples > 1);
}

/* With this one call of rq_trace(), a small build makes a single stack frame of the two. */
RQ_INLINE void take_samples(rq_tracer *work) {
    if (RQ_HAS(RQ_SUPERSAMPLING)) {
        work->sampler->index = 0;
    }
    do {
        if (takes_several(work)) {
            rq_aim_sample(work);
        } else {
            rq_seed_random(work, true);
            rq_aim(work, MIDDLE, MIDDLE);
        }
        rq_trace(work);
        rq_expose(work);
    } while (takes_several(work) && !rq_collect_sample(work) && rq_tick(work));
}

RQ_INLINE void take_paths(rq_tracer *work) {
    rq_start_average(work);
    do {
        rq_start_draws(work, 0);
        rq_random_pair place = rq_random(work);
        rq_aim(work, place.u >> (16 - RQ_SUBPIXEL_BITS), place.v >> (16 - RQ_SUBPIXEL_BITS));
        rq_trace_path(work);
    } while (rq_wants_another_path(work) && rq_tick(work));
    rq_expose_average(work);
}

const rq_pixel *rq_render_pixel(rq_workspace *work, uint16_t x, uint16_t y) {
    rq_tracer *tracer = &work->private_state;
    tracer->x = x;
    tracer->y = y;
    rq_start_pulse(tracer);
    if (RQ_USES(tracer, RQ_PATHS)) {
        take_paths(tracer);
    } else if (!is_adaptive(tracer) || rq_corners_differ(tracer)) {
        take_samples(tracer);
    }
    return rq_called_off(tracer) ? NULL : rq_develop(tracer);
}

void rq_render_tile(rq_workspace *work, uint16_t column, uint16_t row,
                    rq_pixel pixels[RQ_TILE_PIXELS]) {
    for (unsigned down = 0; down < RQ_TILE_SIDE; down++) {
        for (unsigned right = 0; right < RQ_TILE_SIDE; right++) {
            uint32_t x = (uint32_t)column * RQ_TILE_SIDE + right;
            uint32_t y = (uint32_t)row * RQ_TILE_SIDE + down;
            bool inside = x < work->job.width && y < work->job.height;
            const rq_pixel *pixel = inside ? rq_render_pixel(work, (uint16_t)x, (uint16_t)y) : NULL;
            for (uint_fast8_t channel = 0; channel < 3; channel++) {
                pixels->channel[channel] = pixel ? pixel->channel[channel] : 0;
            }
            pixels++;
        }
    }
}
