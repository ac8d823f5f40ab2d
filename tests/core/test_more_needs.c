/* Features beyond the 31 that a scene's head and a greeting have room for. This file holds a core's
 * check of its own, for a build with one such feature. */
#define LATER (1ULL << 62)
#define RQ_FEATURES (RQ_PLANES | LATER)
#define rq_check_head later_check_head
#define rq_identity_of later_identity_of
#define rq_tables_are_sound later_tables_are_sound
#include "core/scene/check.c" /* NOLINT(bugprone-suspicious-include) */

#include "host/boards/fit.h"
#include "tests/support/check.h"

static struct {
    rq_header header;
    rq_more_needs rest;
} bytes = {.header = {.scene = {RQ_SCENE_MAGIC, 0, sizeof bytes, RQ_SCENE_VERSION, 1, {0}},
                      .bulk = sizeof bytes}};

static const rq_scene *scene_that_needs(uint64_t features) {
    struct capacity needs = {.features = features};
    bytes.header.scene.needs = capacity_head(&needs);
    bytes.rest = capacity_rest(&needs);
    assert_true(capacity_of_scene(&bytes.header.scene).features == features);
    return &bytes.header.scene;
}

static void a_core_takes_just_the_later_features_that_it_has(void **state) {
    (void)state;
    assert_int_equal(rq_check_head(scene_that_needs(RQ_PLANES)), RQ_OK);
    assert_false(RQ_DECLARES(&bytes.header, LATER));
    assert_int_equal(rq_check_head(scene_that_needs(RQ_PLANES | LATER)), RQ_OK);
    assert_true(RQ_DECLARES(&bytes.header, LATER));
    assert_int_equal(rq_check_head(scene_that_needs(LATER | LATER >> 1)), RQ_TOO_RICH);
    assert_int_equal(rq_check_head(scene_that_needs(LATER | RQ_FOG)), RQ_TOO_RICH);
}

static void the_head_shows_an_older_core_a_feature_that_it_lacks(void **state) {
    (void)state;
    assert_int_equal(scene_that_needs(RQ_PLANES)->needs.features, RQ_PLANES);
    assert_int_equal(scene_that_needs(RQ_PLANES | LATER)->needs.features, RQ_PLANES | RQ_MORE);
}

static void a_greeting_says_whether_there_is_more(void **state) {
    (void)state;
    const rq_capacity greeting = RQ_CAPACITY;
    assert_int_equal(greeting.features, RQ_PLANES | RQ_MORE);
    struct capacity older = capacity_of_greeting(&(rq_capacity){.features = RQ_PLANES});
    struct error error;
    assert_false(fit_check(&older, 100, &(struct demand){.needs.features = LATER}, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_core_takes_just_the_later_features_that_it_has),
        cmocka_unit_test(the_head_shows_an_older_core_a_feature_that_it_lacks),
        cmocka_unit_test(a_greeting_says_whether_there_is_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
