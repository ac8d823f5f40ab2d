#include "fixed.h"

/* 1 / sqrt(1 + i/32) in Q16, lowered by half the sag of the chords between them. */
const RQ_TABLE uint16_t rq_inverse_roots[97] = {
    65533, 64533, 63577, 62662, 61786, 60945, 60138, 59362, 58616, 57897, 57203, 56534, 55888,
    55264, 54660, 54075, 53509, 52960, 52428, 51912, 51410, 50923, 50449, 49988, 49540, 49104,
    48678, 48264, 47860, 47466, 47082, 46707, 46341, 45983, 45633, 45291, 44957, 44630, 44310,
    43997, 43691, 43390, 43096, 42808, 42525, 42248, 41977, 41710, 41449, 41192, 40940, 40693,
    40450, 40211, 39977, 39746, 39520, 39297, 39078, 38863, 38651, 38443, 38238, 38036, 37837,
    37642, 37449, 37260, 37073, 36889, 36708, 36529, 36353, 36179, 36008, 35840, 35673, 35509,
    35348, 35188, 35031, 34875, 34722, 34571, 34421, 34274, 34128, 33985, 33843, 33703, 33564,
    33428, 33292, 33159, 33027, 32897, 32768};

RQ_INLINE rq_unit find_inverse_root(uint32_t a) {
    const RQ_TABLE uint16_t *pair = &rq_inverse_roots[(uint8_t)(a >> 24) / 2 - 32];
    uint16_t between = (uint16_t)(a >> 9);
    uint16_t fall = (uint16_t)(rq_unsigned_product((uint16_t)(pair[0] - pair[1]), between) >> 16);
    uint16_t guess = (uint16_t)(pair[0] - fall); /* right to 13 bits */

    /* One Newton step doubles those: add guess * (1 - a * guess^2) / 2. */
    int32_t square = (int32_t)(rq_unsigned_product(guess, guess) >> 1);
    int32_t miss = RQ_ONE / 4 - rq_high((int32_t)(a >> 1), square);
    return (rq_unit)((uint32_t)guess << 14) +
           (rq_product((rq_coarse)(guess >> 1), (rq_coarse)(miss >> 1)) >> 13);
}

RQ_REPLACEABLE rq_unit rq_inverse_root(uint32_t a) {
    return find_inverse_root(a);
}

/* Where it is only a few instructions, a call would add a third. */
RQ_INLINE rq_unit inverse_root(uint32_t a) {
#ifdef RQ_NARROW_MULTIPLY
    return rq_inverse_root(a);
#else
    return find_inverse_root(a);
#endif
}

RQ_STEP rq_unit rq_root(rq_unit a) {
    if (a <= 0) {
        return 0;
    }
    uint_fast8_t pairs = rq_leading_zeros((uint32_t)a) / 2;
    uint32_t large = (uint32_t)rq_up(a, (uint_fast8_t)(2 * pairs));
    uint32_t root = (uint32_t)rq_high((int32_t)(large >> 1), inverse_root(large));
    return rq_down((int32_t)(root > RQ_ONE / 4 - 1 ? RQ_ONE / 4 - 1 : root) * 8, pairs);
}

RQ_STEP int32_t rq_divide(int32_t a, int32_t b, int exponent) {
    if (a == 0) {
        return 0;
    }
    bool negative = (a ^ b) < 0;
    /* INT32_MIN, which a damaged scene can cause, stays negative and must not reach the table. */
    a = a < 0 ? (int32_t)(0U - (uint32_t)a) : a;
    b = b < 0 ? (int32_t)(0U - (uint32_t)b) : b;
    int32_t quotient = RQ_ONE;
    if (a > 0 && b > 0) {
        /* Bring both to [1, 2), where 1 / b is the square of the inverse root. */
        uint_fast8_t a_zeros = rq_leading_zeros((uint32_t)a);
        uint_fast8_t b_zeros = rq_leading_zeros((uint32_t)b);
        int down = (int)a_zeros - (int)b_zeros - exponent;
        if (down >= 0) {
            a = rq_up(a, (uint_fast8_t)(a_zeros - 1));
            rq_unit root = inverse_root((uint32_t)rq_up(b, (uint_fast8_t)(b_zeros - 1)));
            int32_t half = rq_multiply(rq_multiply(a >> 1, root), root);
            quotient = down == 0 ? 2 * rq_min(half, RQ_ONE / 2)
                                 : rq_down(half, (uint_fast8_t)(down > 32 ? 31 : down - 1));
        }
    }
    return negative ? -quotient : quotient;
}

RQ_STEP int32_t rq_normalize(rq_vector *a) {
    uint32_t magnitude = rq_magnitude(a);
    if (magnitude == 0) {
        return 0;
    }
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros(magnitude) - 1);
    rq_shift_up(a, bits);

    /* Read as Q31, the largest part is now at least 1/2, and the square is Q30. */
    uint32_t square = rq_square(a) + 1;
    bool small = square < (uint32_t)RQ_ONE;
    rq_unit factor = inverse_root(small ? square * 4 : square);
    if (!small) {
        factor >>= 1;
    }
    rq_scale(a, factor);

    /* The length is square * factor: an eighth of it, before the shift is undone. */
    int32_t eighth = rq_multiply((int32_t)(square / 2), factor);
    if (bits >= 3) {
        return rq_down(eighth, (uint_fast8_t)(bits - 3));
    }
    return eighth >= rq_up(RQ_FAR / 8, bits) ? RQ_FAR : rq_up(eighth, (uint_fast8_t)(3 - bits));
}

rq_share rq_curve_at(const RQ_ROM rq_curve *curve, uint16_t place) {
    const RQ_ROM rq_share *pair = &curve->point[place >> 11];
    rq_coarse between = (rq_coarse)((place & 0x7FFU) << 3);
    rq_coarse rise = (int16_t)(pair[1] - pair[0]);
    return (rq_share)(pair[0] + (unsigned)rq_coarse_multiply(rise, between));
}

rq_share rq_decay(int32_t a) {
    static const RQ_ROM rq_curve first_halving = {
        {16384, 16033, 15689, 15353, 15024, 14702, 14387, 14079, 13777, 13482, 13193,
         12910, 12634, 12363, 12098, 11839, 11585, 11337, 11094, 10856, 10624, 10396,
         10173, 9955,  9742,  9533,  9329,  9129,  8933,  8742,  8555,  8371,  8192},
        0};
    uint_fast8_t halvings = (uint8_t)(a >> 24);
    if (halvings > 14) {
        return 0;
    }
    return (rq_share)(rq_curve_at(&first_halving, (uint16_t)(a >> 8)) >> halvings);
}

RQ_STEP rq_unit rq_fine_decay(int32_t a) {
    /* 2^(-i/16) */
    static const RQ_TABLE rq_unit sixteenths[16] = {
        1073741824, 1028218693, 984625594, 942880699, 902905651, 864625413, 827968132, 792865000,
        759250125,  727060411,  696235434, 666717336, 638450708, 611382493, 585461881, 560640218};
    const rq_unit log_of_2 = 744261118;
    uint_fast8_t halvings = (uint8_t)(a >> 24);
    if (halvings > 30) {
        return 0;
    }
    /* What the table leaves is e^-x for x below 0.044, where four terms of the series suffice. */
    rq_unit x = rq_multiply((a & INT32_C(0xFFFFF)) * 64, log_of_2);
    rq_unit rest = RQ_ONE / 2 - rq_multiply(x, RQ_ONE / 6);
    rest = RQ_ONE - rq_multiply(x, RQ_ONE - rq_multiply(x, rest));
    return rq_down(rq_multiply(sixteenths[a >> 20 & 15], rest), halvings);
}
