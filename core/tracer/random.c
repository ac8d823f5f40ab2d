#include "random.h"

#include "../math/noise.h"

/* The place of `index` in a shuffle of `count` things that `key` picks. Every step permutes the
 * numbers below a power of two, and is repeated until it lands below `count`. */
static uint16_t shuffle(uint16_t index, uint16_t count, uint32_t key) {
    uint_fast8_t bits = (uint_fast8_t)(32 - rq_leading_zeros(count - 1U));
    uint16_t mask = (uint16_t)((1U << bits) - 1);
    uint16_t place = index;
    do {
        for (uint32_t keys = key | UINT32_C(0x80000000); keys; keys >>= 11) {
            place = (uint16_t)((place * (unsigned)(2 * keys + 1) + (unsigned)(keys >> 5)) & mask);
            place ^= (uint16_t)(place >> ((bits + 1) / 2));
        }
    } while (place >= count);
    return place;
}

/* A lattice that is even after any power of two of its points, so a pixel may stop early. Every
 * choice shifts it and deals it out in another order: multiplying by an even number lets a bit of
 * the rank flip only those above it, which keeps each such set together (Laine and Karras). */
RQ_INLINE rq_random_pair draw_for_path(rq_walk *walk) {
    const unsigned generator = 1555; /* keeps the points furthest apart, from 8 of them to 4,096 */
    uint32_t key = rq_hash(walk->seed + ++walk->draws);
    unsigned shift = (uint16_t)(key >> 16);
    unsigned place = walk->rank + (unsigned)key;
    place ^= place * (shift & ~1U);
    place += shift;
    place ^= place * 0x6A0AU;
    place *= (unsigned)(key >> 8) | 1U;
    place ^= place * 0xB47CU;
    return (rq_random_pair){(uint16_t)place, (uint16_t)(place * generator + shift)};
}

rq_random_pair rq_random(rq_tracer *work) {
    if (RQ_HAS(RQ_PATHS) && (!RQ_HAS(RQ_RANDOMNESS) || RQ_USES(work, RQ_PATHS))) {
        return draw_for_path(work->walk);
    }
    uint32_t key = rq_hash(work->random->seed + ++work->random->draws);
    if (!RQ_HAS(RQ_SUPERSAMPLING) || work->random->lone) {
        return (rq_random_pair){(uint16_t)key, (uint16_t)(key >> 16)};
    }
    /* A golden-ratio lattice, dealt to the samples in another order for every choice. */
    uint16_t place = shuffle(work->sampler->index, work->sampler->count, key);
    uint32_t jitter = rq_hash(key + place + 1);
    return (rq_random_pair){(uint16_t)(rq_stratum(work, place, (uint16_t)jitter) >> 2),
                            (uint16_t)(place * RQ_GOLDEN_TURN + (uint16_t)(rq_hash(key) >> 16))};
}

/* The direction at `angle` around an axis. The reflection that swaps the axis with the further of
 * Z and -Z takes the XY plane to the one wanted. */
static void around(const rq_direction *axis, uint16_t angle, rq_direction *tangent) {
    rq_direction mirror = *axis;
    rq_shift_down(&mirror, 1);
    mirror.z += axis->z < 0 ? -RQ_ONE / 2 : RQ_ONE / 2;
    rq_normalize(&mirror);
    *tangent = (rq_direction){{rq_sine((uint16_t)(angle + 0x4000U)) * INT32_C(0x8000),
                               rq_sine(angle) * INT32_C(0x8000), 0}};
    rq_advance(tangent, &mirror, -2 * rq_dot(tangent, &mirror));
    rq_shift_up(tangent, 1);
}

void rq_random_in_disc(rq_tracer *work, const rq_direction *axis, rq_vector *point) {
    rq_random_pair choice = rq_random(work);
    around(axis, choice.v, point);
    rq_scale(point, rq_root(rq_widen(choice.u)));
}

static void lean(rq_direction *direction, rq_unit cosine, uint16_t angle) {
    rq_direction tangent;
    around(direction, angle, &tangent);
    rq_scale(direction, cosine);
    rq_advance(direction, &tangent, rq_root(RQ_ONE - rq_multiply(cosine, cosine)));
    rq_normalize(direction);
}

void rq_scatter_in_cone(rq_tracer *work, rq_direction *direction, rq_unit width) {
    /* Equal steps of the cosine cut a sphere into rings of equal area. */
    rq_random_pair choice = rq_random(work);
    lean(direction, RQ_ONE - rq_multiply(width, rq_widen(choice.u)), choice.v);
}

void rq_scatter_diffusely(rq_tracer *work, rq_direction *direction) {
    rq_random_pair choice = rq_random(work);
    lean(direction, rq_root(rq_widen(choice.u)), choice.v);
}
