#include "tests/core/dice.h"

#include <stdlib.h>

static unsigned short state[3] = {1998, 7, 4096};

uint32_t dice_bits(void) {
    return (uint32_t)jrand48(state);
}

double dice_between(double least, double most) {
    return least + (most - least) * erand48(state);
}

double dice_scale(double least, double most) {
    return exp(dice_between(log(least), log(most)));
}

int32_t dice_operand(void) {
    uint32_t choice = dice_bits() >> 8;
    int64_t size = (choice & 1) ? (int64_t)(dice_bits() >> (choice >> 8) % 32)
                                : (INT64_C(1) << (choice >> 8) % 32) + (choice >> 16) % 5 - 2;
    int32_t operand = size > INT32_MAX ? INT32_MAX : (int32_t)size;
    return (choice & 2) ? operand : -operand;
}

vec3 dice_direction(void) {
    double z = dice_between(-1, 1);
    double angle = dice_between(0, 2 * M_PI);
    return vec(sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z);
}
