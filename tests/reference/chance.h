/* Random numbers, points and directions. Any state is a good seed. */
#ifndef TESTS_REFERENCE_CHANCE_H
#define TESTS_REFERENCE_CHANCE_H

#include <stdint.h>

#include "tests/reference/real.h"

/* From 0 to below 1. */
real chance_fraction(uint64_t *state);

/* A point of the unit disc across a unit axis. */
triple chance_in_disc(uint64_t *state, triple axis);

/* A direction within `angle` radians of the axis, even by solid angle. */
triple chance_in_cone(uint64_t *state, triple axis, real angle);

/* A direction on the normal's side, as likely as its cosine to the normal. */
triple chance_by_cosine(uint64_t *state, triple normal);

#endif
