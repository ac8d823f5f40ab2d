#include "noise.h"

#define UNIT ((rq_coarse)RQ_ALL)

uint32_t rq_hash(uint32_t a) {
    a = (a ^ (a >> 16)) * UINT32_C(0x9E3779B1); /* 2^32 over the golden ratio */
    a = (a ^ (a >> 15)) * UINT32_C(0x6A09E667); /* the fraction of the root of 2 */
    return a ^ (a >> 16);
}

rq_coarse rq_sine(uint16_t angle) {
    /* A parabola over each half turn, then 22.5% of the way to its own square. */
    rq_coarse from_peak = (rq_coarse)(angle & 0x7FFFU) - UNIT;
    rq_coarse arch = UNIT - rq_coarse_multiply(from_peak, from_peak);
    arch -= rq_coarse_multiply(arch - rq_coarse_multiply(arch, arch), 3686);
    return (angle & 0x8000U) ? -arch : arch;
}

/* 3t^2 - 2t^3, which starts and ends level. */
static rq_coarse ease(rq_coarse t) {
    return 2 * rq_coarse_multiply(rq_coarse_multiply(t, t), UNIT + UNIT / 2 - t);
}

rq_coarse rq_perlin_noise(const rq_vector *place) {
    static const RQ_ROM uint32_t strides[3] = {0x3C6EF373, 0xA54FF53B, 0x510E527F};
    rq_coarse within[3];
    rq_coarse eased[3];
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        within[axis] = (rq_coarse)((uint16_t)place->at[axis] >> 2);
        eased[axis] = ease(within[axis]);
    }

    /* Each corner of the cell tilts a plane by three hashed slopes, and the planes are blended. */
    int32_t sum = 0;
    for (uint_fast8_t corner = 0; corner < 8; corner++) {
        uint32_t key = 0;
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            uint16_t cell = (uint16_t)((place->at[axis] >> 16) + ((corner & (1U << axis)) != 0));
            key += cell * strides[axis];
        }
        uint32_t slopes = rq_hash(key);
        int32_t height = 0;
        rq_coarse weight = UNIT;
        for (uint_fast8_t axis = 0; axis < 3; axis++, slopes >>= 8) {
            bool beyond = corner & (1U << axis);
            height += rq_product(within[axis] - (beyond ? UNIT : 0), (uint8_t)slopes - 128);
            weight = rq_coarse_multiply(weight, beyond ? eased[axis] : UNIT - eased[axis]);
        }
        sum += rq_product((rq_coarse)(height >> 8), weight);
    }
    return (rq_coarse)rq_clamp(sum >> 13, UNIT);
}

rq_coarse rq_perlin_fbm(const rq_vector *place, uint_fast8_t octaves) {
    rq_vector finer = *place;
    int32_t sum = 0;
    for (uint_fast8_t octave = 0; octave < octaves; octave++) {
        sum += rq_perlin_noise(&finer) >> octave;
        /* The offset keeps the octaves' cells from lining up. */
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            finer.at[axis] = (int32_t)(2 * (uint32_t)finer.at[axis] + 0x59E37U);
        }
    }
    return (rq_coarse)rq_clamp(sum, UNIT);
}
