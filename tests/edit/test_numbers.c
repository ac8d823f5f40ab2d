/* The sines that firmware gets, and the formats of displays. */
#include "core/rayquilt.h"
#include "tests/support/check.h"
#include <math.h>

static void sines_are_right_at_any_angle(void **state) {
    (void)state;
    for (int64_t angle = INT32_MIN; angle <= INT32_MAX; angle += 104729) {
        double radians = (double)angle * M_PI / 180000;
        assert_true(fabs(rq_sin((rq_milli)angle, 5000) - 5000 * sin(radians)) < 0.55);
        assert_true(fabs(rq_cos((rq_milli)angle, -RQ_MAX_MILLI) + 1e9 * cos(radians)) < 100);
    }
    assert_int_equal(rq_sin(90000, 1000), 1000);
    assert_int_equal(rq_sin(180000, 1000), 0);
}

static void rgb565_rounds_to_nearest(void **state) {
    (void)state;
    for (int value = 0; value < 256; value++) {
        const rq_pixel pixel = {{(uint8_t)value, (uint8_t)value, (uint8_t)(255 - value)}};
        assert_int_equal(rq_rgb565(&pixel), lround(value * 31 / 255.0) << 11 |
                                                lround(value * 63 / 255.0) << 5 |
                                                lround((255 - value) * 31 / 255.0));
    }
}

static void dither_keeps_the_mean_brightness(void **state) {
    (void)state;
    for (int grey = 0; grey < 256; grey++) {
        uint8_t luma = rq_luma(&(rq_pixel){{(uint8_t)grey, (uint8_t)grey, (uint8_t)grey}});
        int lit = 0;
        for (uint16_t at = 0; at < 64; at++) {
            lit += rq_dither(luma, (uint16_t)(40 + at % 8), at / 8);
        }
        assert_true(fabs(lit - grey * 64 / 255.0) < 0.76);
        assert_true(grey % 255 != 0 || lit == grey / 255 * 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_are_right_at_any_angle),
        cmocka_unit_test(rgb565_rounds_to_nearest),
        cmocka_unit_test(dither_keeps_the_mean_brightness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
