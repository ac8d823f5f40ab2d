#include "tracer.h"

/* Which of a pixel's samples round up is as evenly spread as all their choices. So light far below
 * the sum's last bit, as in a dark corner at 4,096 samples, still counts in full. */
RQ_INLINE uint32_t shift_down_fairly(const rq_tracer *work, uint32_t light, uint_fast8_t bits) {
    uint16_t dropped = (uint16_t)((uint32_t)rq_up((int32_t)light, (uint_fast8_t)(32 - bits)) >> 16);
    return (light >> bits) + (RQ_USES(work, RQ_PATHS) && dropped > work->walk->rank);
}

RQ_STEP void rq_add_radiance(rq_tracer *work, uint_fast8_t channel, uint32_t light, int exponent) {
    if (RQ_USES(work, RQ_PATHS)) {
        exponent -= work->walk->sum_bits + work->walk->halvings;
    }
    if (light == 0 || exponent < -31) {
        return;
    }
    if (exponent < 0) {
        light = shift_down_fairly(work, light, (uint_fast8_t)-exponent);
    } else if (exponent > (int)rq_leading_zeros(light)) {
        light = UINT32_MAX;
    } else {
        light <<= exponent;
    }
    uint32_t room = RQ_MOST_RADIANCE - work->radiance[channel];
    work->radiance[channel] += light < room ? light : room;
}
