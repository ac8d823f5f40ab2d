/* Slow lines and dear pixels, in simulated time. */
#include "host/base/memory.h"
#include "tests/quilt/fixtures.h"

#define DEAR_SECONDS 60

static struct node *open_with(struct simulator *simulator, struct traits traits, uint16_t side) {
    simulator_open(simulator, 0, 1);
    simulator_begin(simulator, spheres, side, side);
    return simulator_add(simulator, traits);
}

/* An upload and 9 tiles need 10 exchanges or so, and 1,200 bytes. */
static void assert_gets_through(double baud, unsigned uart_bytes, double round_trip) {
    struct simulator simulator;
    struct node *node = open_with(&simulator,
                                  (struct traits){.pool_bytes = POOL_BYTES,
                                                  .tile_seconds = 0.01,
                                                  .byte_seconds = 11 / baud,
                                                  .latency = round_trip / 2,
                                                  .uart_bytes = uart_bytes,
                                                  .deaf = uart_bytes == UINT8_MAX},
                                  9);
    if (!simulator_run(&simulator, 3 * (10 * round_trip + 1200 * 11 / baud) + 1) ||
        worker_noise(node->worker, simulator.now) > 0) {
        fail_msg("%g baud, a UART of %u and a round trip of %g s", baud, uart_bytes, round_trip);
    }
    assert_true(simulator_is_true(&simulator));
    simulator_close(&simulator);
}

static void no_rate_uart_or_delay_makes_hellos_and_answers_collide_for_long(void **state) {
    (void)state;
    const double bauds[] = {2400, 9600, 19200, 38400, 115200};
    const unsigned uarts[] = {0, 1, 3, 6, 64, UINT8_MAX};
    for (size_t rate = 0; rate < COUNT_OF(bauds); rate++) {
        for (size_t uart = 0; uart < COUNT_OF(uarts); uart++) {
            for (unsigned delay = 0; delay < 2000; delay += delay < 320 ? 8 : 331) {
                assert_gets_through(bauds[rate], uarts[uart], delay / 1000.0);
            }
        }
    }
}

static struct traits dear_board(double beat_seconds, unsigned uart_bytes) {
    struct traits traits = board_of_pace(100);
    traits.dear_seconds = DEAR_SECONDS;
    traits.beat_seconds = beat_seconds;
    traits.uart_bytes = uart_bytes;
    return traits;
}

static void a_board_in_a_dear_pixel_is_known_to_be_at_work(void **state) {
    (void)state;
    const double beats[] = {0.002, 0.05, 0.5};
    for (size_t index = 0; index < 2 * COUNT_OF(beats); index++) {
        struct simulator simulator;
        struct node *node = open_with(&simulator, dear_board(beats[index / 2], index % 2), 6);
        while (!simulator_run(&simulator, simulator.now + 0.5)) {
            assert_true(worker_is_at_work(node->worker, simulator.now));
            assert_true(simulator.now < 4.1 * DEAR_SECONDS);
        }
        assert_true(simulator_is_true(&simulator));
        assert_int_equal(node->worker->retries, 0);
        /* After the first tile, ten pulses a second at most. */
        double pulses = DEAR_SECONDS * (1 / (4 * beats[index / 2]) + 3 * 10);
        assert_true((double)node->replica.bytes[TO_HOST] < 1000 + WIRE_PULSE_BYTES * pulses);
        simulator_close(&simulator);
    }
}

static void a_board_that_hangs_in_a_dear_pixel_is_soon_missed(void **state) {
    (void)state;
    struct simulator simulator;
    struct node *node = open_with(&simulator, dear_board(0.05, 1), 6);
    simulator_run(&simulator, 1.5 * DEAR_SECONDS);
    node->replica.stuck = MISHAP_HANG;
    simulator_run(&simulator, simulator.now + 3);
    assert_int_equal(worker_state(node->worker, simulator.now), WORKER_SILENT);
    simulator_close(&simulator);
}

/* Gives how long a new host waits for a greeting, when it comes a second into a dear pixel. */
static double seconds_to_take_over(struct traits traits, bool seems_busy) {
    struct simulator simulator;
    struct node *node = open_with(&simulator, traits, 3);
    simulator_run(&simulator, 1);
    node->replica.traits.dear_seconds = 0;
    worker_connect(node->worker, simulator.now);
    simulator_run(&simulator, 1.5);
    while (!node->worker->contact.greeted && simulator.now < 2 * DEAR_SECONDS) {
        assert_true(!seems_busy || worker_is_surely_preoccupied(node->worker, simulator.now));
        simulator_run(&simulator, simulator.now + 0.25);
    }
    double waited = simulator.now - 1;
    assert_finishes(&simulator, simulator.now + 10);
    simulator_close(&simulator);
    return waited;
}

static void a_new_host_calls_a_dear_pixel_off(void **state) {
    (void)state;
    for (unsigned uart_bytes = 0; uart_bytes <= 8; uart_bytes++) {
        assert_true(seconds_to_take_over(dear_board(0.05, uart_bytes), false) < 1);
    }
}

static void a_board_that_cannot_listen_is_seen_at_work_and_awaited(void **state) {
    (void)state;
    struct traits traits = dear_board(0.05, 1);
    traits.deaf = true;
    assert_true(seconds_to_take_over(traits, true) > DEAR_SECONDS - 2);
}

static void firmware_without_pulses_still_finishes(void **state) {
    (void)state;
    for (unsigned uart_bytes = 0; uart_bytes <= 1; uart_bytes++) {
        struct traits traits = dear_board(0.05, uart_bytes);
        traits.released = true;
        assert_true(seconds_to_take_over(traits, false) > DEAR_SECONDS - 2);
    }
}

static void a_new_task_calls_the_last_ones_run_off(void **state) {
    (void)state;
    struct simulator simulator;
    struct node *node = open_with(&simulator, dear_board(0.05, 1), 6);
    simulator_run(&simulator, 1);
    node->replica.traits.dear_seconds = 0;
    simulator_begin(&simulator, spheres, 9, 9);
    assert_finishes(&simulator, 2);
    assert_int_equal(node->worker->retries, 0);
    simulator_close(&simulator);
}

static void a_line_is_called_noisy_only_if_it_is(void **state) {
    (void)state;
    const double noises[] = {0, 0.0003, 0.01, 0.03, 0.08};
    for (size_t index = 0; index < COUNT_OF(noises); index++) {
        struct simulator simulator;
        struct traits traits = board_of_pace(50);
        traits.noise = noises[index];
        struct node *node = open_with(&simulator, traits, 90);
        bool noisy = false;
        while (!simulator_run(&simulator, simulator.now + 0.1) && simulator.now < 5) {
            noisy |= worker_noise(node->worker, simulator.now) > 0;
        }
        assert_int_equal(noisy, noises[index] >= 0.01);
        simulator_close(&simulator);
    }
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(no_rate_uart_or_delay_makes_hellos_and_answers_collide_for_long),
        cmocka_unit_test(a_board_in_a_dear_pixel_is_known_to_be_at_work),
        cmocka_unit_test(a_board_that_hangs_in_a_dear_pixel_is_soon_missed),
        cmocka_unit_test(a_new_host_calls_a_dear_pixel_off),
        cmocka_unit_test(a_board_that_cannot_listen_is_seen_at_work_and_awaited),
        cmocka_unit_test(firmware_without_pulses_still_finishes),
        cmocka_unit_test(a_new_task_calls_the_last_ones_run_off),
        cmocka_unit_test(a_line_is_called_noisy_only_if_it_is),
    };
    return cmocka_run_group_tests(cases, load_scenes, free_scenes);
}
