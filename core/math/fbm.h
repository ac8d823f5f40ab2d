/* Fractional Brownian motion (fBm) of value noise, and the lattice that it is made on. */
#ifndef RQ_MATH_FBM_H
#define RQ_MATH_FBM_H

#include "fixed.h"

/* Noise is measured in cells, which repeat after 1,024. */
#define RQ_PLACE_BITS 22
#define RQ_CELL (INT32_C(1) << RQ_PLACE_BITS)

/* Fractal noise in Q14, mostly within 1/2 of 0, with detail down to `blur`. It gives up once the
 * result must be below `least`. The place, in cells, is used up. */
rq_coarse rq_value_fbm(rq_point *place, int32_t blur, rq_coarse least);

/* How far a coordinate is into its cell, in Q14. */
RQ_INLINE rq_coarse rq_within_cell(uint32_t a) {
    return (rq_coarse)((uint16_t)(a >> (RQ_PLACE_BITS - 14)) & 0x3FFFU);
}

RQ_INLINE uint16_t rq_cell_of(uint32_t a) {
    return (uint16_t)(a >> 16) >> (RQ_PLACE_BITS - 16);
}

/* A short hash for the corners of cells, whose high bits are the good ones. */
RQ_INLINE uint32_t rq_scramble(uint32_t key) {
    key *= UINT32_C(0x9E3779B1);
    return (key ^ (key >> 16)) * UINT32_C(0x6A09E667);
}

/* An octave fades out as the blur grows from half its cell to all of it, so detail never pops. */
RQ_INLINE rq_coarse rq_octave_share(int32_t blur) {
    return rq_saturate((RQ_CELL - blur) >> (RQ_PLACE_BITS - 15));
}

#endif
