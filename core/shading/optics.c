#include "optics.h"

/* Snell's law: the part of the direction along the surface is scaled by the ratio of the indices.
 * That may leave nothing for the part through it. */
bool rq_refract(rq_direction *direction, const rq_direction *normal, rq_unit cosine,
                int32_t ratio) {
    rq_advance(direction, normal, cosine);
    rq_scale(direction, ratio);
    if (!rq_within(direction, RQ_ONE / 8)) {
        return false;
    }
    rq_shift_up(direction, 3);
    uint32_t square = rq_square(direction);
    if (square >= (uint32_t)RQ_ONE / 4) {
        return false;
    }
    rq_advance(direction, normal, -rq_root(RQ_ONE - (rq_unit)square * 4));
    rq_normalize(direction);
    return true;
}

/* Half the square of an amplitude, which is (ratio * one - other) / (ratio * one + other). */
RQ_INLINE rq_unit polarised(int32_t ratio, rq_unit one, rq_unit other) {
    int32_t scaled = rq_half(rq_multiply(ratio, one));
    rq_unit amplitude = rq_divide(scaled - (other >> 4), scaled + (other >> 4), 0);
    return rq_high(amplitude, amplitude) * 2;
}

RQ_STEP rq_share rq_fresnel(rq_unit cosine, int32_t ratio) {
    cosine = rq_abs(cosine);
    int32_t sine = rq_multiply(ratio, rq_root(RQ_ONE - rq_multiply(cosine, cosine)));
    if (sine >= RQ_ONE / 8) {
        return RQ_ALL;
    }
    rq_unit behind = rq_root(RQ_ONE - rq_multiply(sine * 8, sine * 8));
    rq_unit reflected = polarised(ratio, cosine, behind) + polarised(ratio, behind, cosine);
    return (rq_share)((reflected + 0x8000) >> 16);
}

RQ_STEP void rq_schlick(rq_share color[3], rq_unit cosine) {
    rq_share away = (rq_share)rq_saturate(RQ_WHOLE - rq_coarsen(rq_abs(cosine)));
    rq_share square = rq_share_of(away, away);
    rq_share white = rq_share_of(away, rq_share_of(square, square));
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        color[channel] =
            (rq_share)(white + rq_share_of(color[channel], (rq_share)(RQ_ALL - white)));
    }
}
