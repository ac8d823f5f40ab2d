/* The public header's promises. */
#include "core/scene/scene.h"
#include "host/scene/scene.h"
#include "tests/support/check.h"
#include <string.h>

static rq_workspace work;

static int load(void **state) {
    struct error error;
    *state = scene_load("scenes/sphereflake.lua", 1, &error);
    return *state == NULL;
}

static int unload(void **state) {
    scene_free(*state);
    return 0;
}

static rq_scene *compiled(void **state) {
    return ((struct scene *)*state)->compiled;
}

static rq_status start(const rq_scene *scene, rq_job job) {
    return rq_start(&work, scene, &job);
}

static void jobs_are_checked(void **state) {
    const rq_scene *scene = compiled(state);
    assert_int_equal(start(scene, (rq_job){RQ_MAX_SIDE, 1, RQ_MAX_SAMPLES, 0, 0}), RQ_OK);
    assert_int_equal(start(scene, (rq_job){0, 9, 1, 0, 0}), RQ_BAD_JOB);
    assert_int_equal(start(scene, (rq_job){9, RQ_MAX_SIDE + 1, 1, 0, 0}), RQ_BAD_JOB);
    assert_int_equal(start(scene, (rq_job){9, 9, 0, 0, 0}), RQ_BAD_JOB);
    assert_int_equal(start(scene, (rq_job){9, 9, RQ_MAX_SAMPLES + 1, 0, 0}), RQ_BAD_JOB);
    assert_int_equal(start(scene, (rq_job){9, 9, 1, 0, 1}), RQ_BAD_JOB);
}

static void foreign_scenes_are_recognised(void **state) {
    rq_job job = {9, 9, 1, 0, 0};
    rq_scene head = *compiled(state);
    head.needs.flake_depth = RQ_FLAKE_DEPTH + 1;
    assert_int_equal(start(&head, job), RQ_TOO_RICH);
    head.needs = (rq_capacity){.features = RQ_INSTANCES, .nesting = RQ_NESTING + 1};
    assert_int_equal(start(&head, job), RQ_TOO_RICH);
    head.version++;
    assert_int_equal(start(&head, job), RQ_OTHER_RELEASE);
    memset(&head, 0xFF, sizeof head); /* erased flash */
    assert_int_equal(start(&head, job), RQ_NO_SCENE);
}

static void any_flipped_bit_or_missing_byte_is_found(void **state) {
    rq_scene *scene = compiled(state);
    uint32_t size = scene->size;
    for (uint32_t bit = 0; bit < 8 * size; bit++) {
        ((uint8_t *)scene)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_int_not_equal(rq_check_scene(scene, size), RQ_OK);
        ((uint8_t *)scene)[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_int_not_equal(rq_check_scene(scene, bit / 8), RQ_OK);
    }
    assert_int_equal(rq_check_scene(scene, size), RQ_OK);
}

static void a_tile_is_its_pixels_whatever_the_workspace_held(void **state) {
    static rq_workspace used;
    rq_job job = {20, 17, 1, 0, 0};
    assert_int_equal(start(compiled(state), job), RQ_OK);
    for (unsigned tile = 0; tile < 7 * 6; tile++) {
        memset(&used, 1, sizeof used);
        assert_int_equal(rq_start(&used, compiled(state), &job), RQ_OK);
        rq_pixel pixels[RQ_TILE_PIXELS];
        rq_render_tile(&used, (uint16_t)(tile % 7), (uint16_t)(tile / 7), pixels);
        for (unsigned i = 0; i < RQ_TILE_PIXELS; i++) {
            uint16_t x = (uint16_t)(tile % 7 * 3 + i % 3);
            uint16_t y = (uint16_t)(tile / 7 * 3 + i / 3);
            rq_pixel alone = x < 20 && y < 17 ? *rq_render_pixel(&work, x, y) : (rq_pixel){{0}};
            assert_memory_equal(&pixels[i], &alone, sizeof alone);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_are_checked),
        cmocka_unit_test(foreign_scenes_are_recognised),
        cmocka_unit_test(any_flipped_bit_or_missing_byte_is_found),
        cmocka_unit_test(a_tile_is_its_pixels_whatever_the_workspace_held),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
