/* How work is shared among sound boards. All times are simulated, so they are exact. */
#include "host/schedule/order.h"
#include "tests/quilt/fixtures.h"
#include <stdlib.h>
#include <string.h>

static void open_simulator(struct simulator *simulator, uint16_t width, uint16_t height) {
    simulator_open(simulator, 2, 1);
    simulator_begin(simulator, spheres, width, height);
}

static void boards_walk_every_small_and_extreme_size(void **state) {
    (void)state;
    const uint16_t sides[] = {1, 2, 3, 4, 7, 12, 31, RQ_MAX_SIDE};
    for (size_t across = 0; across < 8; across++) {
        for (size_t down = 0; down < 8 && sides[across] * sides[down] <= 4 * RQ_MAX_SIDE; down++) {
            struct simulator simulator;
            open_simulator(&simulator, sides[across], sides[down]);
            struct node *node = simulator_add(&simulator, (struct traits){.flash = spheres});
            assert_finishes(&simulator, 10);
            assert_int_equal(node->replica.tiles, simulator.task.picture->tiles);
            simulator_close(&simulator);
        }
    }
}

static void the_order_can_be_undone_at_the_largest_size(void **state) {
    (void)state;
    struct order order = order_choose(5462, 5462);
    for (uint32_t place = 0; place < order.tiles; place += 9973) {
        assert_int_equal(order_place(&order, order_tile(&order, place)), place);
    }
}

static void a_fiftieth_of_the_tiles_reaches_every_part_of_the_picture(void **state) {
    (void)state;
    const uint32_t shapes[][2] = {{171, 171}, {128, 128}, {640, 360}, {100, 233}, {1024, 64}};
    for (size_t index = 0; index < 5; index++) {
        struct order order = order_choose(shapes[index][0], shapes[index][1]);
        uint32_t across = order.columns / 16, down = order.rows / 16;
        bool *reached = calloc(across * down, sizeof *reached);
        for (uint32_t place = 0; place < order.tiles / 50; place++) {
            uint32_t tile = order_tile(&order, place);
            reached[tile / order.columns * down / order.rows * across +
                    tile % order.columns * across / order.columns] = true;
        }
        assert_null(memchr(reached, false, across * down));
        free(reached);
    }
}

static void mixed_boards_are_kept_busy(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 513, 513);
    for (unsigned index = 0; index < 20; index++) {
        simulator_add(&simulator, mixed_traits(spheres, index, 20, 2, 200));
    }
    assert_finishes(&simulator, 60);
    assert_true(simulator_busy_share(&simulator) > 0.95);
    simulator_close(&simulator);
}

static void nobody_waits_for_the_slowest(void **state) {
    (void)state;
    const double paces[] = {0.01, 0.3, 2, 20};
    for (size_t index = 0; index < 4; index++) {
        struct simulator simulator;
        open_simulator(&simulator, 90, 90);
        simulator_add(&simulator, board_of_pace(paces[index]));
        simulator_add(&simulator, board_of_pace(200));
        assert_finishes(&simulator, 900 / (200 + paces[index]) + 0.5);
        simulator_close(&simulator);
    }
}

static void a_distant_board_gets_longer_runs(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 150, 150);
    struct traits traits = board_of_pace(30);
    traits.latency = 0.3;
    simulator_add(&simulator, traits);
    assert_finishes(&simulator, 1.25 * 2500 / 30);
    simulator_close(&simulator);
}

static void a_board_that_is_there_for_a_second_contributes(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 90, 90);
    simulator_add(&simulator, board_of_pace(50));
    for (unsigned second = 0; second < 8; second++) {
        struct traits traits = board_of_pace(20);
        traits.flash = NULL;
        traits.pool_bytes = POOL_BYTES;
        traits.arrives = second * 1.3;
        traits.leaves = traits.arrives + 1;
        simulator_add(&simulator, traits);
    }
    assert_finishes(&simulator, 20);
    for (size_t index = 1; index < simulator.node_count; index++) {
        assert_in_range(simulator.nodes[index]->worker->tiles, 8, 30);
    }
    simulator_close(&simulator);
}

static void a_slow_board_on_a_hard_tile_is_never_given_up(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 18, 18);
    struct node *node = simulator_add(&simulator, board_of_pace(0.2));
    while (!simulator_run(&simulator, simulator.now + 0.1)) {
        assert_true(worker_is_at_work(node->worker, simulator.now));
    }
    assert_int_equal(node->replica.tiles, 36);
    simulator_close(&simulator);
}

/* An Uno takes a minute and a half over such a tile of the landscape. */
static void a_first_tile_of_many_samples_is_awaited(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 6, 6);
    simulator.task.job.samples = 64;
    scheduler_begin(simulator.scheduler, &simulator.task, simulator.now);
    struct node *node = simulator_add(&simulator, board_of_pace(0.01));
    while (!simulator_run(&simulator, simulator.now + 0.5)) {
        assert_true(worker_is_at_work(node->worker, simulator.now));
    }
    simulator_close(&simulator);
}

static void a_tile_costs_at_most_38_bytes_at_any_pace(void **state) {
    (void)state;
    const double paces[] = {1, 10, 300};
    for (size_t index = 0; index < 3; index++) {
        struct simulator simulator;
        open_simulator(&simulator, 90, 90);
        const struct replica *replica =
            &simulator_add(&simulator, board_of_pace(paces[index]))->replica;
        assert_finishes(&simulator, 1000);
        assert_in_range(replica->bytes[TO_BOARD] + replica->bytes[TO_HOST], 900 * 33, 900 * 38);
        simulator_close(&simulator);
    }
}

/* The new host is a second connection, which knows nothing of the run in hand. */
static void a_board_that_still_works_for_an_earlier_host_is_awaited(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 18, 18);
    struct traits traits = board_of_pace(0.3);
    traits.released = true;
    struct node *node = simulator_add(&simulator, traits);
    while (node->worker->tiles < 3) {
        simulator_run(&simulator, simulator.now + 0.1);
    }
    worker_connect(node->worker, simulator.now);
    double connected = simulator.now;
    simulator_run(&simulator, simulator.now + 2);
    while (!node->worker->contact.greeted) {
        assert_true(worker_is_preoccupied(node->worker, simulator.now));
        simulator_run(&simulator, simulator.now + 0.1);
    }
    assert_true(simulator.now - connected > 10);
    assert_finishes(&simulator, 300);
    simulator_close(&simulator);
}

static void noise_is_not_taken_for_such_a_board(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 18, 18);
    struct traits traits = board_of_pace(1);
    traits.mishap.kind = MISHAP_BABBLE;
    traits.byte_seconds = 0.01;
    struct node *node = simulator_add(&simulator, traits);
    simulator_run(&simulator, 4);
    assert_false(worker_is_preoccupied(node->worker, simulator.now));
    simulator_close(&simulator);
}

static void tiles_of_the_last_task_stay_out_of_the_next(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 30, 30);
    struct traits traits = board_of_pace(40);
    traits.pool_bytes = POOL_BYTES;
    struct node *node = simulator_add(&simulator, traits);
    simulator_run(&simulator, 0.7);
    assert_int_equal(node->worker->phase, PHASE_RUNNING);
    assert_int_equal(node->parts, 0);
    simulator_begin(&simulator, flake, 30, 30);
    assert_finishes(&simulator, 5);
    assert_int_equal(node->parts, (flake->size + WIRE_MAX_PART - 1) / WIRE_MAX_PART);
    simulator_close(&simulator);
}

static void a_scene_in_flash_is_found_behind_an_upload(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 9, 9);
    struct traits traits = board_of_pace(100);
    traits.flash = flake;
    traits.pool_bytes = spheres->size;
    assert_true(flake->size > traits.pool_bytes);
    simulator_add(&simulator, traits);
    assert_finishes(&simulator, 1);
    simulator_begin(&simulator, flake, 9, 9);
    assert_finishes(&simulator, 2);
    simulator_close(&simulator);
}

static void a_board_with_no_room_for_the_scene_is_refused(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 9, 9);
    struct node *ring = simulator_add(&simulator, (struct traits){.flash = flake});
    struct node *small =
        simulator_add(&simulator, (struct traits){.pool_bytes = spheres->size - 4});
    assert_false(simulator_run(&simulator, 1));
    assert_true(ring->refused && ring->refusal == REFUSED_SCENE);
    assert_true(small->refused && small->refusal == REFUSED_SCENE);
    assert_int_equal(ring->replica.tiles + small->replica.tiles + small->parts, 0);
    simulator_close(&simulator);
}

/* As when another host's parts land in the pool between this one's. */
static void a_board_whose_uploads_were_spoiled_is_tried_again(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 9, 9);
    struct traits traits = board_of_pace(100);
    traits.flash = flake;
    traits.pool_bytes = POOL_BYTES;
    struct node *node = simulator_add(&simulator, traits);
    while (simulator.now < 5) {
        assert_false(simulator_run(&simulator, simulator.now + 0.001));
        memset(node->replica.chip.pool, 0, 4);
    }
    assert_true(node->refused && node->refusal == REFUSED_UPLOAD);
    assert_finishes(&simulator, 20);
    simulator_close(&simulator);
}

/* As when another host has overwritten all of it. */
static void an_upload_that_became_another_scene_is_made_anew(void **state) {
    (void)state;
    struct simulator simulator;
    open_simulator(&simulator, 9, 9);
    simulator_begin(&simulator, flake, 9, 9);
    struct traits traits = board_of_pace(100);
    traits.pool_bytes = POOL_BYTES;
    struct node *node = simulator_add(&simulator, traits);
    while (node->worker->phase != PHASE_ADOPTING) {
        memcpy(node->replica.chip.pool, spheres, spheres->size);
        simulator_run(&simulator, simulator.now + 0.001);
    }
    assert_finishes(&simulator, 5);
    simulator_close(&simulator);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(boards_walk_every_small_and_extreme_size),
        cmocka_unit_test(the_order_can_be_undone_at_the_largest_size),
        cmocka_unit_test(a_fiftieth_of_the_tiles_reaches_every_part_of_the_picture),
        cmocka_unit_test(mixed_boards_are_kept_busy),
        cmocka_unit_test(nobody_waits_for_the_slowest),
        cmocka_unit_test(a_distant_board_gets_longer_runs),
        cmocka_unit_test(a_board_that_is_there_for_a_second_contributes),
        cmocka_unit_test(a_slow_board_on_a_hard_tile_is_never_given_up),
        cmocka_unit_test(a_first_tile_of_many_samples_is_awaited),
        cmocka_unit_test(a_tile_costs_at_most_38_bytes_at_any_pace),
        cmocka_unit_test(a_board_that_still_works_for_an_earlier_host_is_awaited),
        cmocka_unit_test(noise_is_not_taken_for_such_a_board),
        cmocka_unit_test(tiles_of_the_last_task_stay_out_of_the_next),
        cmocka_unit_test(a_scene_in_flash_is_found_behind_an_upload),
        cmocka_unit_test(a_board_with_no_room_for_the_scene_is_refused),
        cmocka_unit_test(a_board_whose_uploads_were_spoiled_is_tried_again),
        cmocka_unit_test(an_upload_that_became_another_scene_is_made_anew),
    };
    return cmocka_run_group_tests(cases, load_scenes, free_scenes);
}
