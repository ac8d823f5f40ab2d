/* From a user's thousandths to the core's formats. */
#include "editor.h"

static bool to_vector(rq_xyz place, rq_vector *vector) {
    *vector = (rq_vector){{place.x, place.y, place.z}};
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        if (rq_clamp(vector->at[axis], RQ_MAX_MILLI) != vector->at[axis]) {
            return false;
        }
    }
    return true;
}

rq_length rq_to_length(const rq_editor *editor, rq_milli length, uint8_t zoom) {
    return rq_divide(rq_max(length, -INT32_MAX), editor->layout.divisor,
                     (int)editor->layout.exponent - zoom);
}

rq_length rq_to_point(const rq_editor *editor, rq_xyz place, uint8_t zoom, rq_point *point) {
    if (!to_vector(place, point)) {
        return RQ_FAR;
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        point->at[axis] =
            rq_to_length(editor, point->at[axis] - editor->layout.center[axis], zoom) +
            rq_down(editor->layout.nudge[axis], zoom < 31 ? zoom : 31);
    }
    rq_vector way = *point;
    return rq_normalize(&way);
}

rq_milli rq_to_direction(rq_xyz from, rq_xyz to, rq_direction *direction) {
    rq_vector start;
    if (!to_vector(from, &start) || !to_vector(to, direction)) {
        return 0;
    }
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        direction->at[axis] -= start.at[axis];
    }
    /* rq_normalize() takes parts of -1 for 0, and rounds a length down. */
    uint_fast8_t bits = rq_magnitude(direction) < UINT32_C(1) << 20 ? 8 : 0;
    rq_shift_up(direction, bits);
    return rq_down(rq_normalize(direction) + rq_up(1, bits) / 2, bits);
}

int32_t rq_times(int32_t amount, rq_milli factor) {
    if (amount == 0 || factor <= 0) {
        return 0;
    }
    /* amount / (1000 / factor), with that divisor scaled to keep its bits. */
    int bits = (int)rq_leading_zeros((uint32_t)factor);
    return rq_divide(amount, rq_divide(RQ_MILLI_ONE, factor, 21 - bits), 21 - bits);
}

void rq_to_channels(rq_rgb color, int32_t white, uint16_t channels[3]) {
    const uint16_t parts[3] = {color.red, color.green, color.blue};
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        int32_t sixteenths = rq_times(rq_min(white, RQ_FAR / 16) * 16, parts[channel]);
        channels[channel] = (uint16_t)rq_min((sixteenths + 8) >> 4, UINT16_MAX);
    }
}

/* The angle as a share of a whole turn, which is 2^32 and so wraps around by itself. */
static uint32_t to_turns(rq_milli angle) {
    return (uint32_t)angle * 11930U + (uint32_t)rq_multiply(angle, INT32_C(498979756));
}

static rq_unit sine_of_turns(uint32_t turns) {
    /* The series of sin(t pi / 2), from its last term, for t in [-1, 1]. */
    static const RQ_TABLE rq_unit terms[] = {3864,     172272,    5026995,
                                             85569306, 693598668, 1686629713};
    rq_unit t = (rq_unit)((turns + 0x40000000U) & 0x80000000U ? 0x80000000U - turns : turns);
    rq_unit square = rq_multiply(t, t);
    rq_unit sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        sum = terms[i] - rq_multiply(sum, square);
    }
    return rq_clamp(rq_multiply(sum, t), RQ_ONE);
}

rq_unit rq_fine_sine(rq_milli angle) {
    return sine_of_turns(to_turns(angle));
}

rq_unit rq_fine_cosine(rq_milli angle) {
    return sine_of_turns(to_turns(angle) + 0x40000000U);
}

/* rq_multiply() drops the last two bits, so a short length is scaled up for it. */
static rq_milli share_of_length(rq_milli length, rq_unit share) {
    length = rq_clamp(length, RQ_MAX_MILLI);
    uint_fast8_t bits = rq_abs(length) < INT32_C(1) << 22 ? 8 : 0;
    return rq_down(rq_multiply(rq_up(length, bits), share) + rq_up(1, bits) / 2, bits);
}

rq_milli rq_sin(rq_milli angle, rq_milli length) {
    return share_of_length(length, rq_fine_sine(angle));
}

rq_milli rq_cos(rq_milli angle, rq_milli length) {
    return share_of_length(length, rq_fine_cosine(angle));
}

void rq_cross(rq_vector *result, const rq_vector *a, const rq_vector *b) {
    result->x = rq_multiply(a->y, b->z) - rq_multiply(a->z, b->y);
    result->y = rq_multiply(a->z, b->x) - rq_multiply(a->x, b->z);
    result->z = rq_multiply(a->x, b->y) - rq_multiply(a->y, b->x);
}
