/* From a sample's radiance to a pixel's bytes. */
#ifndef RQ_RENDER_FILM_H
#define RQ_RENDER_FILM_H

#include "../tracer/tracer.h"

#define RQ_BRIGHTEST UINT16_MAX

/* Puts the sample's radiance on the film. */
void rq_expose(rq_tracer *work);

/* What the film makes of Q24 light, which may be far beyond white. */
uint16_t rq_tone(const rq_tracer *work, int32_t light);

/* Puts that on the film. This is a call of its own because Arm's GCC 12 at -Os may address a loop
 * from `radiance` straight to `exposed` from null, and then drops the function for doing so. */
void rq_expose_channel(rq_tracer *work, uint_fast8_t channel, int32_t light);

const rq_pixel *rq_develop(rq_tracer *work);

/* The value that is stored for an amount of light, both Q16. */
RQ_INLINE uint16_t rq_encode(const rq_tracer *work, uint16_t light) {
    if (!RQ_HAS(RQ_GAMMA) || !work->header->gamma) {
        return light;
    }
    uint16_t root = (uint16_t)(rq_root((rq_unit)light * 0x4000) >> 14);
    return (uint16_t)rq_min(rq_curve_at(rq_at(work, work->header->gamma), root) * INT32_C(4),
                            RQ_BRIGHTEST);
}

#endif
