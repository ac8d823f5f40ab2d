/* Seeded random numbers for property tests. */
#ifndef TESTS_CORE_DICE_H
#define TESTS_CORE_DICE_H

#include "host/scene/model/vector.h"
#include <stdint.h>

/* The same in every run, so that a failure's round number is enough to find it again. */
uint32_t dice_bits(void);

double dice_between(double least, double most);

/* Evenly over the orders of magnitude between two positive numbers. */
double dice_scale(double least, double most);

/* Any 32-bit number but the lowest. Half are within 2 of a power of two, where faults gather. */
int32_t dice_operand(void);

vec3 dice_direction(void);

#endif
