/* Runs the kernels on seeded operands, in place of the worker. Built for the PC it gives the
 * results of the portable C, and built for a board those of its assembly.
 *
 * A request is a kernel's number, and the first case and the count of cases in 16 bits each. The
 * answer is a digest of all their results, and then the last case's operands. */
#include "core/math/crc.h"
#include "core/math/fixed.h"
#include "firmware/board.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const RQ_ROM rq_vector stored[] = {
    {{0, 0, RQ_ONE}},
    {{-RQ_ONE, 1, -1}},
    {{0x100, 0x10000, 0x1000000}},
    {{INT32_MIN, INT32_MAX, INT32_MIN + 1}},
    {{0xFFFF, -0x10000, 0x7FFF8000}},
    {{1037154959, -277904834, 438353264}},
    {{-598801695, 0, -876706528}},
    {{0x7F80FF01, -0x12345679, 0x00FFFFFF}},
};

static const RQ_ROM rq_ball balls[] = {
    {.center = {{0, 0, 0}}, .radius = RQ_WORLD},
    {.center = {{0x12345678, -0x0ABCDEF0, 0x00FF8000}}, .radius = 0x04030000},
    {.center = {{-RQ_WORLD, RQ_WORLD, -1}}, .radius = 1},
    {.center = {{-0x007F0000, 0x01000000, -0x13579BDF}}, .radius = 0x003FFFFF},
};

static struct operands {
    rq_vector a, b;
    int32_t first, second;
} operands;

static uint32_t seed, digest;

/* Marsaglia's xorshift. */
static uint32_t draw(void) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
    return seed;
}

/* Any bits, a small number, an extreme, or bytes that make carries ripple. */
static int32_t draw_operand(void) {
    static const RQ_ROM int32_t extremes[] = {0,       1,         -1,        RQ_ONE,
                                              -RQ_ONE, INT32_MAX, INT32_MIN, INT32_MIN + 0xFFFF};
    static const RQ_ROM uint8_t edges[] = {0x00, 0x00, 0xFF, 0xFF, 0x01, 0x7F, 0x80, 0xFE};
    uint32_t bits = draw();
    uint8_t kind = (uint8_t)(draw() >> 24);
    if (kind < 96) {
        return (int32_t)bits;
    }
    if (kind < 128) {
        return (int32_t)bits >> (kind & 31);
    }
    if (kind < 160) {
        return extremes[bits % COUNT(extremes)];
    }
    for (uint8_t place = 0; place < 4; place++) {
        bits = bits >> 8 | (uint32_t)edges[bits % COUNT(edges)] << 24;
    }
    return (int32_t)bits;
}

static void draw_case(uint16_t number) {
    seed = (number + UINT32_C(1)) * UINT32_C(0x9E3779B1);
    for (uint8_t axis = 0; axis < 3; axis++) {
        operands.a.at[axis] = draw_operand();
        operands.b.at[axis] = draw_operand();
    }
    operands.first = draw_operand();
    operands.second = draw_operand();
}

/* For a ray that starts within range, and the nearer to the ball the larger `closeness` is. */
static bool may_meet(const RQ_ROM rq_ball *ball, uint8_t closeness) {
    rq_ray ray = {.direction = operands.b};
    for (uint8_t axis = 0; axis < 3; axis++) {
        ray.origin.at[axis] = ball->center.at[axis] + (operands.a.at[axis] >> (closeness + 1));
    }
    return rq_may_hit(&ray, ball);
}

/* The order is that of test_kernels.py. Where a result is an int, 16 bits of it are promised. */
static int32_t call(uint8_t kernel, const RQ_ROM rq_vector *fixed) {
    rq_vector *a = &operands.a;
    const rq_vector *b = &operands.b;
    int32_t first = operands.first;
    int32_t second = operands.second;
    uint8_t bits = second & 31;
    /* clang-format off */
    switch (kernel) {
    case 0: return rq_high(first, second);
    case 1: return rq_multiply(first, second);
    case 2: return rq_dot(a, b);
    case 3: return rq_dot_stored(fixed, b);
    case 4: return (int16_t)rq_coarse_dot(a, b);
    case 5: return (int32_t)rq_square(a);
    case 6: rq_scale(a, first); return 0;
    case 7: rq_advance(a, b, first); return 0;
    case 8: rq_subtract_stored(a, fixed, first & 1 ? a : b); return 0;
    case 9: return (int32_t)rq_magnitude(a);
    case 10: rq_shift_up(a, bits); return 0;
    case 11: rq_shift_down(a, bits); return 0;
    case 12: return rq_product((int16_t)first, (int16_t)second);
    case 13: return (int32_t)rq_unsigned_product((uint16_t)first, (uint16_t)second);
    case 14: return (int16_t)rq_coarse_multiply((int16_t)first, (int16_t)second);
    case 15: return rq_share_of((rq_share)first, (rq_share)second);
    case 16: return (int32_t)rq_leading_zeros((uint32_t)first >> bits | 1);
    case 17: return rq_up(first, bits);
    case 18: return rq_down(first, bits);
    case 19: return may_meet(&balls[(uint8_t)first % COUNT(balls)], bits % 16);
    case 20: rq_negate(a); return 0;
    case 21: return rq_inverse_root((uint32_t)(first >> 30 ? first : first | RQ_ONE));
    case 22: return (int32_t)rq_crc_add((uint32_t)first, (uint8_t)second);
    case 23: return rq_within(a, (first & 1 ? first : a->y ^ (a->y >> 31)) & INT32_MAX);
    default: return 0;
    }
    /* clang-format on */
}

static void absorb(int32_t word) {
    digest = (digest << 8 | digest >> 24) + (uint32_t)word;
    digest ^= digest >> 16;
}

static uint16_t receive_half(void) {
    uint8_t low = board_receive();
    return (uint16_t)((uint16_t)board_receive() << 8 | low);
}

static void send(const void *from, uint8_t count) {
    for (const uint8_t *byte = from; count > 0; count--) {
        board_send(*byte++);
    }
}

static void serve_request(void) {
    uint8_t kernel = board_receive();
    uint16_t number = receive_half();
    digest = 0;
    for (uint16_t left = receive_half(); left > 0; left--, number++) {
        draw_case(number);
        absorb(call(kernel, &stored[number % COUNT(stored)]));
        for (uint8_t axis = 0; axis < 3; axis++) {
            absorb(operands.a.at[axis]);
            absorb(operands.b.at[axis]);
        }
    }
    draw_case((uint16_t)(number - 1));
    send(&digest, sizeof digest);
    send(&operands, sizeof operands);
}

void firmware_main(void) {
    board_send('!');
    for (;;) {
        serve_request();
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    send(&cause, sizeof cause);
    send(&address, sizeof address);
}
