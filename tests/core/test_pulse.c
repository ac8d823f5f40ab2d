/* RQ_PULSE: every kind of dear pixel has one, and a pixel that is called off leaves no trace. */
#include "host/scene/scene.h"
#include "tests/support/check.h"

enum {
    SIDE = 9
};

static unsigned pulses, last_pulse;

bool count_pulse(rq_workspace *work) __asm__("__wrap_pulse_beat");

bool count_pulse(rq_workspace *work) {
    (void)work;
    return ++pulses == last_pulse;
}

/* Calls each pixel off at its first, second or third pulse, and then draws it in full. */
static void expect_clean_stops(const char *path, uint16_t samples, uint16_t contrast) {
    static rq_workspace disturbed;
    static rq_workspace quiet;
    struct error error;
    struct scene *scene = scene_load(path, 1, &error);
    assert_non_null(scene);
    rq_job job = {SIDE, SIDE, samples, contrast, 0};
    assert_int_equal(rq_start(&disturbed, scene->compiled, &job), RQ_OK);
    assert_int_equal(rq_start(&quiet, scene->compiled, &job), RQ_OK);
    unsigned stops = 0;
    for (unsigned at = 0; at < SIDE * SIDE; at++) {
        uint16_t x = (uint16_t)(at % SIDE);
        uint16_t y = (uint16_t)(at / SIDE);
        pulses = 0;
        last_pulse = 1 + at % 3;
        bool stopped = rq_render_pixel(&disturbed, x, y) == NULL;
        assert_true(stopped ? pulses == last_pulse : pulses < last_pulse);
        stops += stopped;
        last_pulse = 0;
        assert_memory_equal(rq_render_pixel(&disturbed, x, y), rq_render_pixel(&quiet, x, y), 3);
    }
    assert_true(stops > 0);
    scene_free(scene);
}

static void in_samples_even_of_an_empty_sky(void **state) {
    (void)state;
    expect_clean_stops("scenes/four-spheres.lua", 100, 0);
    static rq_workspace work;
    struct error error;
    struct scene *scene = scene_load("scenes/four-spheres.lua", 1, &error);
    assert_int_equal(rq_start(&work, scene->compiled, &(rq_job){SIDE, SIDE, 400, 0, 0}), RQ_OK);
    pulses = 0;
    rq_render_pixel(&work, 0, 0);
    assert_true(pulses >= 400 / 32 - 1);
    scene_free(scene);
}

static void in_instances_and_among_corners(void **state) {
    (void)state;
    expect_clean_stops("scenes/sponge.lua", 1, 6554);
}

static void in_a_medium(void **state) {
    (void)state;
    expect_clean_stops("scenes/volume.lua", 1, 0);
}

static void in_metaballs(void **state) {
    (void)state;
    expect_clean_stops("scenes/blobs.lua", 2, 0);
}

static void with_rays_waiting(void **state) {
    (void)state;
    expect_clean_stops("scenes/solids.lua", 8, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_samples_even_of_an_empty_sky),
        cmocka_unit_test(in_instances_and_among_corners),
        cmocka_unit_test(in_a_medium),
        cmocka_unit_test(in_metaballs),
        cmocka_unit_test(with_rays_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
