#include "tests/reference/chance.h"

/* Steele, Lea and Flood's SplitMix64. */
real chance_fraction(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (real)(bits >> 40) / (real)(1UL << 24);
}

static triple chance_across(uint64_t *state, triple axis) {
    triple u = unit(cross(axis, real_abs(axis.x) < (real)0.5 ? xyz(1, 0, 0) : xyz(0, 1, 0)));
    real turn = 2 * (real)M_PI * chance_fraction(state);
    return along(scaled(u, real_cos(turn)), cross(axis, u), real_sin(turn));
}

triple chance_in_disc(uint64_t *state, triple axis) {
    real radius = real_root(chance_fraction(state));
    return scaled(chance_across(state, axis), radius);
}

static triple chance_at_cosine(uint64_t *state, triple axis, real cosine) {
    return along(scaled(axis, cosine), chance_across(state, axis), real_root(1 - cosine * cosine));
}

triple chance_in_cone(uint64_t *state, triple axis, real angle) {
    return chance_at_cosine(state, axis, 1 - chance_fraction(state) * (1 - real_cos(angle)));
}

triple chance_by_cosine(uint64_t *state, triple normal) {
    return chance_at_cosine(state, normal, real_root(1 - chance_fraction(state)));
}
