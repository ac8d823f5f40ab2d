#include "film.h"

RQ_STEP void rq_expose(rq_tracer *work) {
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
