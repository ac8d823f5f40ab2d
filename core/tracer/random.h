/* A sample's random choices. They depend on its pixel, its number and the choices before, so a
 * pixel is the same whoever traces it, and whenever. */
#ifndef RQ_TRACER_RANDOM_H
#define RQ_TRACER_RANDOM_H

#include "tracer.h"

/* Two Q16 numbers in [0, 1). A pixel's samples together cover their square evenly. */
typedef struct rq_random_pair {
    uint16_t u, v;
} rq_random_pair;

rq_random_pair rq_random(rq_tracer *work);

/* From the least share to RQ_ALL. */
RQ_INLINE rq_share rq_random_share(rq_tracer *work) {
    return (rq_share)((rq_random(work).u >> 2) + 1);
}

/* The middle of a Q16 number's step, in Q30. */
RQ_INLINE rq_unit rq_widen(uint16_t fraction) {
    return (rq_unit)fraction * 0x4000 + 0x2000;
}

/* A path's choices are counted afresh at each hit, so that those of a pixel's paths stay in step,
 * and cover their square evenly, whatever each has met before. */
RQ_INLINE void rq_start_draws(rq_tracer *work, uint8_t hit) {
    work->walk->draws = (uint16_t)(hit * 512U);
}

/* A place in the `index`th of the equal steps that a pixel's samples make of [0, 1), in Q18. */
RQ_INLINE int32_t rq_stratum(const rq_tracer *work, uint16_t index, uint16_t jitter) {
    return rq_multiply((int32_t)((index * UINT32_C(0x10000) | jitter) * 4), work->sampler->share);
}

#define RQ_GOLDEN_TURN 40503U /* 65,536 over the golden ratio */

/* Where in a step through a medium this sample measures it, in Q16. A lone sample takes the middle,
 * which leaves no grain. Several spread out by the golden section, which leaves no bands. */
RQ_INLINE uint16_t rq_jitter(const rq_tracer *work) {
    if (RQ_USES(work, RQ_PATHS)) {
        return (uint16_t)(work->walk->seed + work->walk->index * RQ_GOLDEN_TURN);
    }
    bool several = RQ_HAS(RQ_SAMPLES) && work->job.samples > 1 && !work->job.contrast;
    return (uint16_t)(0x8000U + (several ? work->sampler->index * RQ_GOLDEN_TURN : 0));
}

/* A Q30 point of the unit disc at right angles to `axis`, evenly by area. */
void rq_random_in_disc(rq_tracer *work, const rq_direction *axis, rq_vector *point);

/* Turns a direction to any within a cone around it, evenly by solid angle. `width` is
 * 1 - cosine of the cone's half-angle. */
void rq_scatter_in_cone(rq_tracer *work, rq_direction *direction, rq_unit width);

/* Turns a normal to any direction on its side, by the cosine: as a matt surface sees the world. */
void rq_scatter_diffusely(rq_tracer *work, rq_direction *direction);

#endif
