/* From a pixel to its samples' rays, and from their light back to the pixel. */
#ifndef RQ_RENDER_RENDER_H
#define RQ_RENDER_RENDER_H

#include "../math/noise.h"
#include "../tracer/pulse.h"

#define RQ_SUBPIXEL_BITS 12

/* camera.c: the ray through a place in the pixel, from 0 to 2^RQ_SUBPIXEL_BITS each way. */
void rq_aim(rq_tracer *work, uint16_t right, uint16_t down);

/* whitted.c: follows that ray and all that it spawns, and leaves their sum in `radiance`. */
void rq_trace(rq_tracer *work);

/* path.c: follows one path from that ray, and adds what it finds to `radiance`. */
void rq_trace_path(rq_tracer *work);

/* average.c: for a pixel of paths. The second function counts the one that was just traced. */
void rq_start_average(rq_tracer *work);
bool rq_wants_another_path(rq_tracer *work);
void rq_expose_average(rq_tracer *work);

/* sampler.c: for a pixel with several samples. The last function takes in the one that was just
 * exposed; after the last of them, it leaves their mean on the film instead and returns true. */
void rq_plan_samples(rq_tracer *work, uint16_t count);
void rq_aim_sample(rq_tracer *work);
bool rq_collect_sample(rq_tracer *work);

/* adaptive.c: leaves the mean of the pixel's corners on the film, and says whether they differ too
 * much for that to do. */
bool rq_corners_differ(rq_tracer *work);

RQ_INLINE void rq_start_path(rq_tracer *work) {
    work->path.hits_left = work->header->depth;
    work->path.weight = RQ_ALL;
    if (rq_is_tinted(work)) {
        work->path.glow->tint[0] = work->path.glow->tint[1] = work->path.glow->tint[2] = RQ_ALL;
        work->path.glow->gathers_left = work->header->gather;
        work->path.glow->medium = RQ_INHERIT;
    }
}

RQ_INLINE uint32_t rq_pixel_key(const rq_tracer *work) {
    return rq_hash((uint32_t)work->y << 16 | work->x);
}

RQ_INLINE void rq_seed_random(rq_tracer *work, bool lone) {
    if (RQ_USES(work, RQ_RANDOMNESS)) {
        work->random->seed = rq_pixel_key(work);
        work->random->draws = 0;
        work->random->lone = lone;
    }
}

#endif
