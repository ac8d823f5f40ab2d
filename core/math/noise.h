/* Randomness without state: the same argument always gives the same result. */
#ifndef RQ_NOISE_H
#define RQ_NOISE_H

#include "fixed.h"

/* Every bit of the result depends on every bit of the argument. */
uint32_t rq_hash(uint32_t a);

/* Q14, within 20, for an angle in 65,536ths of a turn. */
rq_coarse rq_sine(uint16_t angle);

/* Perlin's gradient noise with one bump to a unit, for a Q16 place: Q14, between -1 and 1. */
rq_coarse rq_perlin_noise(const rq_vector *place);

/* Its fBm: noise of that width, half of it, a quarter and so on, each half as strong: between -1
 * and 1. */
rq_coarse rq_perlin_fbm(const rq_vector *place, uint_fast8_t octaves);

#endif
