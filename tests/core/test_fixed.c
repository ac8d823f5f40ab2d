/* Holds every fixed-point operation to the error that its header states, over its whole range. */
#include "core/math/fixed.h"
#include "host/scene/pack/space.h"
#include "tests/core/dice.h"
#include "tests/support/check.h"

enum {
    ROUNDS = 300000
};

#define ONE 0x1p30L

#define EXPECT_NEAR(found, exact, error)                                                           \
    if (!(fabsl((long double)(found) - (exact)) <= (error))) {                                     \
        fail_msg("round %ld: %.1Lf, but should be %.1Lf", (long)round, (long double)(found),       \
                 (long double)(exact));                                                            \
    }

static rq_vector any_vector(void) {
    return (rq_vector){{dice_operand(), dice_operand(), dice_operand()}};
}

static rq_direction any_direction(long round) {
    rq_direction along_axis = {{0, 0, 0}};
    along_axis.at[round % 3] = round % 2 ? RQ_ONE : -RQ_ONE;
    return round % 50 < 6 ? along_axis : to_direction(dice_direction());
}

static long double exact_dot(const rq_vector *a, const rq_vector *b) {
    return (long double)a->x * b->x + (long double)a->y * b->y + (long double)a->z * b->z;
}

static void products_round_down(void **state) {
    (void)state;
    for (long round = 0; round < ROUNDS; round++) {
        int32_t a = round == 0 ? INT32_MIN : dice_operand();
        int32_t b = round < 2 ? INT32_MIN : dice_operand();
        EXPECT_NEAR(rq_high(a, b), floorl((long double)a * b / 0x1p32L), 0);
        b = rq_clamp(b, RQ_ONE);
        a = rq_clamp(a, INT32_MAX - 4);
        EXPECT_NEAR(rq_multiply(a, b), (long double)a * b / ONE - 2, 2);
    }
}

static void vector_kernels_round_down(void **state) {
    (void)state;
    for (long round = 0; round < ROUNDS; round++) {
        rq_vector any = any_vector();
        EXPECT_NEAR(rq_square(&any), exact_dot(&any, &any) / 0x1p32L - 1.5, 1.5);

        rq_direction way = any_direction(round);
        rq_direction other = any_direction(round / 7);
        EXPECT_NEAR(rq_coarse_dot(&way, &other), exact_dot(&way, &other) / 0x1p46L, 4.5);

        rq_point point = any;
        rq_shift_down(&point, 1);
        EXPECT_NEAR(rq_dot(&point, &way), exact_dot(&point, &way) / ONE - 6, 6);
        assert_int_equal(rq_dot_stored(&way, &point), rq_dot(&point, &way));

        rq_length distance = rq_clamp(dice_operand(), RQ_FAR - 4);
        rq_point moved = point;
        rq_vector scaled = way;
        rq_advance(&moved, &way, distance);
        rq_scale(&scaled, distance);
        for (int axis = 0; axis < 3; axis++) {
            long double step = (long double)way.at[axis] * distance / ONE;
            EXPECT_NEAR(scaled.at[axis], step - 2, 2);
            EXPECT_NEAR(moved.at[axis], point.at[axis] + step - 2, 2);
        }
    }
}

static void shares_round_to_nearest_and_saturate(void **state) {
    (void)state;
    for (long round = 0; round < ROUNDS; round++) {
        rq_share a = (rq_share)dice_operand();
        rq_share b = (rq_share)dice_operand();
        EXPECT_NEAR(rq_share_of(a, b), fminl((long double)a * b / RQ_ALL, UINT16_MAX), 0.5);
    }
}

static void inverse_root_is_within_16(void **state) {
    (void)state;
    for (long round = 0; round < 4L * ROUNDS; round++) {
        /* Both sides of every entry of the table, and then anywhere. */
        uint32_t a = round < 192 ? (uint32_t)((32 + (round + 1) / 2) * 0x2000000 - round % 2)
                                 : (uint32_t)dice_between(0x1p30, 0x1p32);
        EXPECT_NEAR(rq_inverse_root(a), ONE / sqrtl(a / ONE), 16);
    }
}

static void root_is_within_32(void **state) {
    (void)state;
    for (long round = 0; round < 4L * ROUNDS; round++) {
        int32_t a = round % 2 ? dice_operand() : (int32_t)(dice_bits() >> 1);
        EXPECT_NEAR(rq_root(a), a > 0 ? sqrtl(a / ONE) * ONE : 0, 32);
    }
}

static void quotient_has_24_bits_and_saturates(void **state) {
    (void)state;
    for (long round = 0; round < 4L * ROUNDS; round++) {
        int32_t a = dice_operand();
        int32_t b = dice_operand();
        int exponent = round % 2 ? 0 : (int)dice_between(-64, 64);
        long double exact = a == 0 ? 0 : ldexpl((long double)a / b, 30 + exponent);
        exact = fmaxl(-ONE, fminl(exact, ONE));
        EXPECT_NEAR(rq_divide(a, b, exponent), exact, 2 + fabsl(exact) * 0x1p-24L);
    }
}

static void any_vector_becomes_a_direction(void **state) {
    (void)state;
    for (long round = 0; round < 2L * ROUNDS; round++) {
        rq_vector vector =
            round == 0 ? (rq_vector){{INT32_MIN, INT32_MIN, INT32_MIN}} : any_vector();
        rq_direction direction = vector;
        int32_t length = rq_normalize(&direction);
        if (rq_magnitude(&vector) == 0) {
            assert_int_equal(length, 0);
            continue;
        }
        long double exact = sqrtl(exact_dot(&vector, &vector));
        EXPECT_NEAR(length, fminl(exact, ONE), 16 + fminl(exact, ONE) * 0x1p-24L);
        for (int axis = 0; axis < 3; axis++) {
            EXPECT_NEAR(direction.at[axis], vector.at[axis] / exact * ONE, 32);
        }
    }
}

static void curves_are_straight_between_their_points(void **state) {
    (void)state;
    rq_curve curve = {0};
    for (int i = 0; i <= RQ_CURVE_STEPS; i++) {
        curve.point[i] = (rq_share)(i < 4 ? i % 2 * INT16_MAX : (int)(dice_bits() >> 17));
    }
    for (long round = 0; round <= UINT16_MAX; round++) {
        const rq_share *pair = &curve.point[round / 2048];
        EXPECT_NEAR(rq_curve_at(&curve, (uint16_t)round),
                    pair[0] + (long double)(pair[1] - pair[0]) * (round % 2048) / 2048, 1);
    }
}

static void decay_is_within_3(void **state) {
    (void)state;
    for (long round = 0; round < ROUNDS; round++) {
        int32_t a = rq_abs(dice_operand());
        EXPECT_NEAR(rq_decay(a), RQ_ALL * exp2l(-a / 0x1p24L), 3);
    }
}

/* The cheap test of a ball may only ever err towards a hit. */
static void grazing_rays_are_never_culled(void **state) {
    (void)state;
    long culled = 0;
    for (long round = 0; round < ROUNDS; round++) {
        double radius = dice_scale(256, RQ_WORLD / 2.0);
        vec3 center = vec_scale(dice_direction(), RQ_WORLD - radius);
        vec3 origin = vec_scale(dice_direction(), RQ_WORLD);
        vec3 way = vec_unit(vec_subtract(vec_advance(center, dice_direction(), radius), origin));
        rq_ball ball = {to_point(center), to_whole(radius), 0};
        rq_ray ray = {to_point(origin), to_direction(way), 0, RQ_FAR};
        EXPECT_NEAR(rq_may_hit(&ray, &ball), 1.0L, 0);
        ray.direction = any_direction(round);
        culled += !rq_may_hit(&ray, &ball);
    }
    assert_true(culled > ROUNDS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(products_round_down),
        cmocka_unit_test(vector_kernels_round_down),
        cmocka_unit_test(shares_round_to_nearest_and_saturate),
        cmocka_unit_test(inverse_root_is_within_16),
        cmocka_unit_test(root_is_within_32),
        cmocka_unit_test(quotient_has_24_bits_and_saturates),
        cmocka_unit_test(any_vector_becomes_a_direction),
        cmocka_unit_test(curves_are_straight_between_their_points),
        cmocka_unit_test(decay_is_within_3),
        cmocka_unit_test(grazing_rays_are_never_culled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
