/* What the compiler makes of animations, and of rays that wait their turn. */
#include "tests/support/check.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/scene/scene.h"
#include "tests/reference/reference.h"

enum {
    SIDE = 40
};

#define STILL_LIFE                                                                                 \
    "light { at = {3, -4, 6} } background { color = {0, 0, 1}, horizon = 1 }"                      \
    "plane { point = {0, 0, -1}, normal = {0, 0, 1} }"                                             \
    "sphereflake { center = {0, 0, 0}, radius = 1, depth = 1, material = material { "              \
    "specular = 0.4 } }"
#define ORBIT                                                                                      \
    "camera { from = {6 * math.cos(frame), 6 * math.sin(frame), frame / 9}, at = {0, 0, 0}, "      \
    "angle = 30 + frame % 7 }"

static rq_workspace work;

static struct scene *compile(const char *start, const char *rest, unsigned frame) {
    char path[] = P_tmpdir "/rayquilt-XXXXXX.lua";
    FILE *file = fdopen(mkstemps(path, 4), "w");
    assert_non_null(file);
    fprintf(file, "%s\n%s\n", start, rest);
    fclose(file);
    struct error error;
    struct scene *scene = scene_load(path, frame, &error);
    unlink(path);
    assert_string_equal(scene ? "" : error.text, "");
    assert_int_equal(rq_check_scene(scene->compiled, scene->compiled->size), RQ_OK);
    return scene;
}

static void draw(const struct scene *scene, unsigned frame, rq_pixel pixels[SIDE * SIDE]) {
    rq_job job = {SIDE, SIDE, 1, 0, scene_camera(scene, frame)};
    assert_int_equal(rq_start(&work, scene->compiled, &job), RQ_OK);
    for (unsigned i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = *rq_render_pixel(&work, (uint16_t)(i % SIDE), (uint16_t)(i / SIDE));
    }
}

static bool matches_its_still(const struct scene *scene, const char *text, unsigned frame) {
    static rq_pixel pixels[2][SIDE * SIDE];
    char start[32];
    snprintf(start, sizeof start, "local frame = %u", frame);
    struct scene *still = compile(start, text, 1);
    draw(scene, frame, pixels[0]);
    draw(still, 1, pixels[1]);
    scene_free(still);
    return reference_compare((uint8_t *)pixels[0], (uint8_t *)pixels[1], (size_t)SIDE * SIDE)
        .matches;
}

static void a_moving_camera_compiles_to_one_scene_for_all_frames(void **state) {
    (void)state;
    struct scene *first = compile("picture { frames = 6 }", STILL_LIFE ORBIT, 1);
    assert_int_equal(first->last_frame, 6);
    for (unsigned frame = 1; frame <= 6; frame++) {
        struct scene *scene = compile("picture { frames = 6 }", STILL_LIFE ORBIT, frame);
        assert_int_equal(scene->first_frame, 1);
        assert_memory_equal(scene->compiled, first->compiled, first->compiled->size);
        assert_true(matches_its_still(first, STILL_LIFE ORBIT, frame));
        scene_free(scene);
    }
    assert_false(matches_its_still(first, "frame = frame + 1 " STILL_LIFE ORBIT, 1));
    scene_free(first);
}

static void any_other_change_starts_another_scene(void **state) {
    (void)state;
    const char *changes[] = {
        "local step = frame // 3 " STILL_LIFE ORBIT "sphere { center = {step, 2, 0}, radius = 1 }",
        "local step = frame // 3 " STILL_LIFE ORBIT "light { at = {step, 0, 9} }",
        "local step = frame // 3 " STILL_LIFE ORBIT "picture { exposure = 1 + step }",
        "local step = frame // 3 " STILL_LIFE ORBIT "picture { size = {9 + step, 9} }",
    };
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        struct scene *scene = compile("picture { frames = 7 }", changes[i], 4);
        assert_int_equal(scene->first_frame, 3);
        assert_int_equal(scene->last_frame, 5);
        assert_true(matches_its_still(scene, changes[i], 5));
        scene_free(scene);
    }
}

static void a_long_flight_comes_in_reels(void **state) {
    (void)state;
    struct scene *scene = compile("picture { frames = 133 }", STILL_LIFE ORBIT, 131);
    assert_int_equal(scene->first_frame, 129);
    assert_int_equal(scene->last_frame, 133);
    assert_true(matches_its_still(scene, STILL_LIFE ORBIT, 133));
    scene_free(scene);
}

/* Every ray starts within nested shells, so that each hit sends out all the rays that it can. */
static void assert_branches_needed(const char *glass, unsigned count) {
    static rq_pixel pixels[SIDE * SIDE];
    struct scene *scene =
        compile(glass,
                "picture { depth = 5, gather = 4 } camera { from = {0, 0, 0}, at = {1, 0, 0} }"
                "for radius = 1, 3 do"
                "  sphere { center = {0, 0, 0}, radius = radius, material = glass } end "
                "sphere { center = {0, 0, 0}, radius = 4, material = material { reflect = 1 } }",
                1);
    assert_int_equal(scene->compiled->needs.branches, count);
    memset(&work, 0, sizeof work);
    draw(scene, 1, pixels);
    assert_int_not_equal(work.private_state.branches->waiting[count - 1].path.weight, 0);
    assert_int_equal(work.private_state.branches->waiting[count].path.weight, 0);
    scene_free(scene);
}

static void a_scene_asks_for_just_the_branches_that_it_can_fill(void **state) {
    (void)state;
    assert_branches_needed("glass = material { transmit = 0.5, reflect = 0.5 }", 8);
    assert_branches_needed("glass = material { transmit = 0.5, reflect = 0.5, diffuse = 0 }", 4);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(a_moving_camera_compiles_to_one_scene_for_all_frames),
        cmocka_unit_test(any_other_change_starts_another_scene),
        cmocka_unit_test(a_long_flight_comes_in_reels),
        cmocka_unit_test(a_scene_asks_for_just_the_branches_that_it_can_fill),
    };
    return cmocka_run_group_tests(cases, NULL, NULL);
}
