/* The scenes and boards that the scheduler's tests share. */
#ifndef TESTS_QUILT_FIXTURES_H
#define TESTS_QUILT_FIXTURES_H

#include "tests/quilt/simulator.h"
#include "tests/support/check.h"

#define POOL_BYTES 4096

/* They last from the first of these, a cmocka group's fixtures, to the second. */
extern const rq_scene *spheres, *flake;
int load_scenes(void **state);
int free_scenes(void **state);

/* A sound board that holds `spheres`. */
struct traits board_of_pace(double tiles_a_second);

/* Fails unless the picture is whole and true by then. */
#define assert_finishes(simulator, until)                                                          \
    do {                                                                                           \
        assert_true(simulator_run(simulator, until));                                              \
        assert_true(simulator_is_true(simulator));                                                 \
    } while (0)

#endif
