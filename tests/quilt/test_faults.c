/* Whatever befalls a board or its cable, the picture is that of a clean render. */
#include "tests/quilt/fixtures.h"

/* Boot, greeting, upload, and four runs of the picture's 15 tiles. Gives the bytes each way. */
static void exchange(struct traits traits, unsigned seed, uint64_t bytes[2]) {
    struct simulator simulator;
    simulator_open(&simulator, 0, seed);
    simulator_begin(&simulator, spheres, 14, 8);
    struct node *node = simulator_add(&simulator, traits);
    if (!simulator_run(&simulator, 2) || !simulator_is_true(&simulator) || node->caught ||
        node->worker->tiles != 15) {
        fail_msg("mishap %d in direction %d at byte %u, with a UART of %u", traits.mishap.kind,
                 traits.mishap.direction, (unsigned)traits.mishap.at, traits.uart_bytes);
    }
    bytes[TO_BOARD] = node->replica.bytes[TO_BOARD];
    bytes[TO_HOST] = node->replica.bytes[TO_HOST];
    simulator_close(&simulator);
}

/* The board starts with another scene, so tracing it, or half an upload, would show. */
static void at_every_byte(enum mishap_kind kind) {
    for (unsigned uart_bytes = 0; uart_bytes <= 1; uart_bytes++) {
        struct traits traits = board_of_pace(200);
        traits.flash = flake;
        traits.pool_bytes = POOL_BYTES;
        traits.uart_bytes = uart_bytes;
        uint64_t clean[2], ignored[2];
        exchange(traits, 0, clean);
        assert_true(clean[TO_BOARD] > spheres->size && clean[TO_HOST] > 15 * TILE_ANSWER_BYTES);
        for (enum direction direction = TO_BOARD; direction <= TO_HOST; direction++) {
            for (unsigned at = 0; at < clean[direction]; at++) {
                traits.mishap = (struct mishap){kind, direction, at};
                exchange(traits, at, ignored);
            }
        }
    }
}

static void a_drop_at_every_byte(void **state) {
    (void)state;
    at_every_byte(MISHAP_DROP);
}

static void a_flip_at_every_byte(void **state) {
    (void)state;
    at_every_byte(MISHAP_FLIP);
}

static void an_insertion_at_every_byte(void **state) {
    (void)state;
    at_every_byte(MISHAP_INSERT);
}

static void a_reset_at_every_byte(void **state) {
    (void)state;
    at_every_byte(MISHAP_RESET);
}

static void one_byte_in_a_thousand_costs_under_a_quarter_more_time(void **state) {
    (void)state;
    uint64_t retries = 0;
    for (unsigned seed = 0; seed < 8; seed++) {
        struct simulator simulator;
        simulator_open(&simulator, 2, seed);
        simulator_begin(&simulator, spheres, 150, 120);
        struct traits traits = board_of_pace(50);
        traits.flash = NULL;
        traits.pool_bytes = POOL_BYTES;
        traits.noise = 0.001;
        traits.uart_bytes = seed % 2;
        struct node *node = simulator_add(&simulator, traits);
        assert_finishes(&simulator, 1.25 * 2000 / 50);
        retries += node->worker->retries;
        assert_false(node->caught);
        simulator_close(&simulator);
    }
    /* Some 3% of the tiles are hit, and as many of the requests. */
    assert_in_range(retries / 8, 80, 160);
}

static void even_one_byte_in_fifty_gets_through(void **state) {
    (void)state;
    struct simulator simulator;
    simulator_open(&simulator, 2, 1);
    simulator_begin(&simulator, spheres, 30, 30);
    struct traits traits = board_of_pace(50);
    traits.noise = 0.02;
    simulator_add(&simulator, traits);
    assert_finishes(&simulator, 300);
    simulator_close(&simulator);
}

static void a_one_byte_uart_loses_nothing_at_any_pace(void **state) {
    (void)state;
    const double paces[] = {0.1, 3, 300};
    for (size_t index = 0; index < 3; index++) {
        struct simulator simulator;
        simulator_open(&simulator, 2, 1);
        simulator_begin(&simulator, spheres, 24, 24);
        struct node *node = simulator_add(&simulator, board_of_pace(paces[index]));
        assert_finishes(&simulator, 0.5 + 1.3 * 64 / paces[index]);
        assert_int_equal(node->worker->retries, 0);
        simulator_close(&simulator);
    }
}

/* A sound board needs 4 seconds alone. The other, which is the quicker, may not hold it up. */
static struct node *beside_a_sound_board(struct simulator *simulator, struct traits traits,
                                         double audit) {
    simulator_open(simulator, audit, 1);
    simulator_begin(simulator, spheres, 60, 60);
    struct node *node = simulator_add(simulator, traits);
    struct node *sound = simulator_add(simulator, board_of_pace(100));
    assert_finishes(simulator, 5.5);
    assert_false(sound->caught || sound->refused);
    assert_int_equal(node->worker->tiles + sound->worker->tiles, 400);
    return node;
}

static void get_stuck(enum mishap_kind kind) {
    for (unsigned at = 0; at < 3000; at += 59) {
        struct simulator simulator;
        struct traits traits = board_of_pace(200);
        traits.mishap = (struct mishap){kind, TO_HOST, at};
        struct node *node = beside_a_sound_board(&simulator, traits, 2);
        assert_int_equal(node->replica.stuck, kind);
        assert_false(worker_is_at_work(node->worker, simulator.now + 1));
        simulator_close(&simulator);
    }
}

static void a_board_that_hangs(void **state) {
    (void)state;
    get_stuck(MISHAP_HANG);
}

static void a_board_that_babbles(void **state) {
    (void)state;
    get_stuck(MISHAP_BABBLE);
}

static void a_board_that_is_unplugged(void **state) {
    (void)state;
    for (unsigned step = 1; step < 40; step++) {
        struct simulator simulator;
        struct traits traits = board_of_pace(200);
        traits.leaves = step * 0.025;
        struct node *node = beside_a_sound_board(&simulator, traits, 2);
        assert_int_equal(worker_state(node->worker, simulator.now), WORKER_GONE);
        simulator_close(&simulator);
    }
}

static void a_board_that_greets_and_loses_every_run(void **state) {
    (void)state;
    struct simulator simulator;
    struct traits traits = board_of_pace(200);
    traits.loses_runs = true;
    assert_true(beside_a_sound_board(&simulator, traits, 2)->worker->retries > 0);
    simulator_close(&simulator);
}

static void a_board_that_keeps_faulting(void **state) {
    (void)state;
    struct simulator simulator;
    struct traits traits = board_of_pace(200);
    traits.faults_on_runs = true;
    struct node *node = beside_a_sound_board(&simulator, traits, 2);
    assert_true(node->refused && node->refusal == REFUSED_FAULTS);
    simulator_close(&simulator);
}

static void assert_caught(uint64_t first_lie, uint64_t last_lie, double audit) {
    struct simulator simulator;
    struct traits traits = board_of_pace(200);
    traits.first_lie = first_lie;
    traits.last_lie = last_lie;
    struct node *node = beside_a_sound_board(&simulator, traits, audit);
    assert_true(node->caught);
    assert_int_equal(node->worker->tiles, 0);
    worker_connect(node->worker, simulator.now);
    assert_int_equal(worker_state(node->worker, simulator.now), WORKER_DROPPED);
    simulator_close(&simulator);
}

static void a_board_that_always_lies_is_caught_with_no_sample(void **state) {
    (void)state;
    assert_caught(1, UINT64_MAX, 0);
}

static void a_board_that_begins_to_lie_is_caught_by_the_sample(void **state) {
    (void)state;
    assert_caught(20, UINT64_MAX, 5);
}

static void a_single_lie_is_caught_by_a_full_audit(void **state) {
    (void)state;
    for (uint64_t tile = 1; tile < 200; tile += 7) {
        assert_caught(tile, tile, 100);
    }
}

static void a_board_is_audited_anew_after_a_restart(void **state) {
    (void)state;
    struct simulator simulator;
    struct traits traits = board_of_pace(200);
    simulator_open(&simulator, 0, 1);
    simulator_begin(&simulator, spheres, 60, 60);
    struct node *node = simulator_add(&simulator, traits);
    simulator_run(&simulator, 1);
    replica_free(&node->replica);
    traits.arrives = simulator.now;
    traits.last_lie = UINT64_MAX;
    replica_start(&node->replica, &traits, 1);
    assert_false(simulator_run(&simulator, 5));
    assert_true(node->caught);
    simulator_close(&simulator);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(a_drop_at_every_byte),
        cmocka_unit_test(a_flip_at_every_byte),
        cmocka_unit_test(an_insertion_at_every_byte),
        cmocka_unit_test(a_reset_at_every_byte),
        cmocka_unit_test(one_byte_in_a_thousand_costs_under_a_quarter_more_time),
        cmocka_unit_test(even_one_byte_in_fifty_gets_through),
        cmocka_unit_test(a_one_byte_uart_loses_nothing_at_any_pace),
        cmocka_unit_test(a_board_that_hangs),
        cmocka_unit_test(a_board_that_babbles),
        cmocka_unit_test(a_board_that_is_unplugged),
        cmocka_unit_test(a_board_that_greets_and_loses_every_run),
        cmocka_unit_test(a_board_that_keeps_faulting),
        cmocka_unit_test(a_board_that_always_lies_is_caught_with_no_sample),
        cmocka_unit_test(a_board_that_begins_to_lie_is_caught_by_the_sample),
        cmocka_unit_test(a_single_lie_is_caught_by_a_full_audit),
        cmocka_unit_test(a_board_is_audited_anew_after_a_restart),
    };
    return cmocka_run_group_tests(cases, load_scenes, free_scenes);
}
