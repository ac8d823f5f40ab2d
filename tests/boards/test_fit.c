/* Choosing a build, and the words of a refusal, on a made-up catalogue. */
#include "host/base/memory.h"
#include "host/boards/fit.h"
#include "tests/support/check.h"
#include <stdlib.h>
#include <string.h>

static struct build small_builds[] = {
    {.set = "flakes",
     .capacity = {RQ_PLANES | RQ_SPHEREFLAKES, {[RQ_POOL_FLAKE_DEPTH] = 4}},
     .flash_bytes = 900,
     .scene_room = 100},
    {.set = "plain", .capacity = {.features = RQ_PLANES}, .flash_bytes = 600, .scene_room = 400},
};
static struct build large_build = {
    .set = "full", .capacity = {RQ_ALL_FEATURES, {6, 17, 7, 16}}, .scene_room = 5000};
static struct board boards[] = {
    {.name = "large", .left_out = "", .builds = &large_build, .build_count = 1},
    {.name = "small",
     .left_out = "",
     .builds = small_builds,
     .build_count = COUNT_OF(small_builds)},
};
static const struct catalogue catalogue = {.boards = boards, .count = COUNT_OF(boards)};

static const char *outcome(const char *board, struct capacity needs, uint32_t bytes) {
    static struct error error;
    const struct build *build =
        fit_choose(&catalogue, board, &(struct demand){.needs = needs, .bytes = bytes}, &error);
    return build ? build->set : error.text;
}

static void the_leanest_build_that_holds_the_scene_is_taken(void **state) {
    (void)state;
    assert_string_equal(outcome("small", (struct capacity){.features = RQ_PLANES}, 100), "plain");
    assert_string_equal(outcome("small", (struct capacity){.features = RQ_PLANES}, 400), "plain");
    assert_string_equal(
        outcome("small", (struct capacity){RQ_SPHEREFLAKES, {[RQ_POOL_FLAKE_DEPTH] = 4}}, 100),
        "flakes");
}

static void a_scene_too_large_is_refused_with_both_figures(void **state) {
    (void)state;
    assert_string_equal(outcome("small", (struct capacity){0}, 404),
                        "small cannot draw this scene: its nearest build, 'plain', holds 400 bytes "
                        "where the scene needs 404. Boards that would do: large.");
}

static void a_scene_too_rich_is_refused_with_all_that_is_missing(void **state) {
    (void)state;
    struct capacity needs = {RQ_SPHEREFLAKES | RQ_GLASS | RQ_FOG, {[RQ_POOL_FLAKE_DEPTH] = 5}};
    assert_string_equal(outcome("small", needs, 40),
                        "small cannot draw this scene: its nearest build, 'flakes', lacks glass, "
                        "fog, and holds 4 sphereflake generations where the scene needs 5. Boards "
                        "that would do: large.");
}

static void a_missing_features_pool_goes_unsaid(void **state) {
    (void)state;
    assert_string_equal(outcome("small", (struct capacity){RQ_GLASS, {[RQ_POOL_BRANCHES] = 5}}, 40),
                        "small cannot draw this scene: its nearest build, 'plain', lacks glass. "
                        "Boards that would do: large.");
}

static void every_pool_is_checked(void **state) {
    (void)state;
    assert_string_equal(outcome("large", (struct capacity){0, {6, 18, 8, 17}}, 4000),
                        "large cannot draw this scene: it holds 17 levels of instances where the "
                        "scene needs 18, and holds 7 waiting rays where the scene needs 8, and "
                        "holds 16 parts of a solid where the scene needs 17. No board would do.");
}

static void an_unknown_board_is_answered_with_the_known(void **state) {
    (void)state;
    assert_string_equal(outcome("tiny", (struct capacity){0}, 0),
                        "there is no board called 'tiny'; the boards are large, small");
}

static void a_later_releases_features_are_not_passed_over(void **state) {
    (void)state;
    char *list = feature_list(RQ_VOLUMES | 0x80000000UL);
    assert_string_equal(list, "volumes, features of a later release");
    assert_null(feature_name(0x80000000UL));
    free(list);
}

static void tailoring_is_suggested_if_the_flash_might_hold_the_scene(void **state) {
    (void)state;
    assert_non_null(strstr(outcome("large", (struct capacity){0, {7}}, 900), "--tailor"));
    assert_null(strstr(outcome("large", (struct capacity){0, {7}}, 5001), "--tailor"));
}

static const char *set_for_uploads(uint8_t nesting_of_richer) {
    struct build builds[] = {
        {.set = "first", .capacity = {RQ_INSTANCES, {[RQ_POOL_NESTING] = 15}}, .pool_bytes = 9},
        {.set = "richer",
         .capacity = {RQ_INSTANCES | RQ_PATHS, {[RQ_POOL_NESTING] = nesting_of_richer}},
         .pool_bytes = 9}};
    struct board board = {.builds = builds, .build_count = COUNT_OF(builds)};
    return fit_for_uploads(&board, &(struct error){""})->set;
}

static void firmware_for_uploads_gives_up_no_pool_for_a_feature(void **state) {
    (void)state;
    assert_string_equal(set_for_uploads(10), "first");
    assert_string_equal(set_for_uploads(15), "richer");
}

static void builds_that_greet_alike_are_told_apart_by_what_they_draw(void **state) {
    (void)state;
    struct build builds[] = {{.capacity.features = RQ_PLANES | RQ_LATHES},
                             {.capacity.features = RQ_PLANES | RQ_PATCHES},
                             {.capacity.features = RQ_PLANES}};
    struct board board = {.builds = builds, .build_count = COUNT_OF(builds)};
    rq_capacity head = {.features = RQ_PLANES | RQ_MORE};
    struct demand patches = {.needs.features = RQ_PATCHES};
    assert_ptr_equal(fit_identify(&board, &head, &patches), &builds[1]);
    assert_null(fit_identify(&board, &head, NULL));
    assert_ptr_equal(fit_identify(&board, &(rq_capacity){.features = RQ_PLANES}, NULL), &builds[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_leanest_build_that_holds_the_scene_is_taken),
        cmocka_unit_test(a_scene_too_large_is_refused_with_both_figures),
        cmocka_unit_test(a_scene_too_rich_is_refused_with_all_that_is_missing),
        cmocka_unit_test(a_missing_features_pool_goes_unsaid),
        cmocka_unit_test(every_pool_is_checked),
        cmocka_unit_test(an_unknown_board_is_answered_with_the_known),
        cmocka_unit_test(a_later_releases_features_are_not_passed_over),
        cmocka_unit_test(tailoring_is_suggested_if_the_flash_might_hold_the_scene),
        cmocka_unit_test(firmware_for_uploads_gives_up_no_pool_for_a_feature),
        cmocka_unit_test(builds_that_greet_alike_are_told_apart_by_what_they_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
