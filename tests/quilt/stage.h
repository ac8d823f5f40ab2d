/* The scenes and boards that the scheduler's tests share. */
#ifndef TESTS_QUILT_STAGE_H
#define TESTS_QUILT_STAGE_H

#include "tests/quilt/hall.h"
#include "tests/support/check.h"

#define POOL_BYTES 4096

/* They last from the first of these, a cmocka group's fixtures, to the second. */
extern const rq_scene *spheres, *flake;
int load_scenes(void **state);
int free_scenes(void **state);

/* A sound board that holds `spheres`. */
struct traits board_of_pace(double tiles_a_second);

/* Fails unless the picture is whole and true by then. */
#define assert_finishes(hall, until)                                                               \
    do {                                                                                           \
        assert_true(hall_run(hall, until));                                                        \
        assert_true(hall_is_true(hall));                                                           \
    } while (0)

#endif
