#include "film.h"

/* Filmic is (t + 3 smoothstep(t)) / 4 of t = light / (light + 1/2). That halves the deepest
 * shadows, leaves a middle grey about where it is, and comes ever nearer to white. */
RQ_STEP uint16_t rq_tone(const rq_tracer *work, int32_t light) {
    if (RQ_USES(work, RQ_FILMIC)) {
        rq_unit t = rq_divide(light, light + (INT32_C(1) << 23), 0);
        light = ((t >> 2) + 3 * rq_multiply(rq_multiply(t, t), RQ_ONE / 4 * 3 - rq_half(t))) >> 6;
    }
    return (uint16_t)rq_min(((light >> 7) + 1) >> 1, RQ_BRIGHTEST);
}

RQ_STEP void rq_expose_channel(rq_tracer *work, uint_fast8_t channel, int32_t light) {
    work->film.exposed[channel] = rq_tone(work, light);
}

RQ_STEP void rq_expose(rq_tracer *work) {
    if (RQ_USES(work, RQ_FILMIC)) {
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            int32_t light = (int32_t)work->radiance[channel];
            rq_expose_channel(work, channel, rq_divide(light, 1, work->header->dimming - 32));
        }
        return;
    }
    uint_fast8_t bits = (uint_fast8_t)(10 - work->header->dimming);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->film.exposed[channel] =
            (uint16_t)rq_min(rq_down((int32_t)work->radiance[channel], bits), RQ_BRIGHTEST);
    }
}

RQ_STEP const rq_pixel *rq_develop(rq_tracer *work) {
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        uint16_t value = rq_encode(work, work->film.exposed[channel]);
        /* Times 255 / 65,536, to nearest. */
        work->film.pixel.channel[channel] = (uint8_t)((value - (value >> 8) + 128U) >> 8);
    }
    return &work->film.pixel;
}
