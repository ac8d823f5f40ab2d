/* The worker by itself: in each of its forms, and with requests that no sound host would send. */
#include "host/base/memory.h"
#include "tests/quilt/fixtures.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The last answer to a request, whose tiles are checked against `scene`. Its kind is 0 if none. */
static struct answer ask(struct chip *chip, struct wire_request request, const void *body,
                         size_t size, const rq_scene *scene) {
    struct request_frame frame = {.request = request};
    frame.request.token = 1;
    frame_encode(&frame, body, size);
    chip_serve(chip, frame.bytes, frame.size);
    struct decoder decoder = {0};
    struct answer answer = {0};
    for (size_t at = 0; at < chip->sent_count; at++) {
        decoder_take(&decoder, chip->sent[at], frame.request.check ^ scene->identity, &answer);
    }
    return answer;
}

static struct answer send_part(struct chip *chip, const void *bytes, uint32_t offset, size_t size) {
    struct wire_request part = {.kind = WIRE_PART, .count = (uint8_t)size, .offset = offset};
    return ask(chip, part, bytes, MIN(size, WIRE_MAX_PART), spheres);
}

static void upload(struct chip *chip, const void *bytes, uint32_t size) {
    for (uint32_t at = 0; at < size; at += WIRE_MAX_PART) {
        struct answer answer =
            send_part(chip, (const uint8_t *)bytes + at, at, MIN(size - at, WIRE_MAX_PART));
        assert_int_equal(answer.kind, WIRE_RECEIPT);
    }
}

static rq_status adopt(struct chip *chip, uint32_t size) {
    struct wire_request request = {.kind = WIRE_ADOPT, .size = size};
    struct answer answer = ask(chip, request, NULL, 0, spheres);
    assert_int_equal(answer.kind, WIRE_GREETING);
    return answer.greeting.status;
}

static struct answer run(struct chip *chip, rq_job job, const rq_scene *scene) {
    return ask(chip, (struct wire_request){.kind = WIRE_RUN, .count = 1}, &job, sizeof job, scene);
}

static bool traces(struct chip *chip, const rq_scene *scene) {
    return run(chip, (rq_job){.width = 3, .height = 3, .samples = 1}, scene).kind == WIRE_TILE;
}

/* The pool is no larger than the scene, so the sanitizer sees any step beyond it. */
static struct chip new_chip(void) {
    return (struct chip){
        .flash = flake, .pool = allocate(spheres->size, 1), .pool_bytes = spheres->size};
}

static void an_upload_is_traced_only_between_its_adoption_and_the_next_part(void **state) {
    (void)state;
    struct chip chip = new_chip();
    upload(&chip, spheres, spheres->size);
    assert_true(traces(&chip, flake) && !traces(&chip, spheres));
    assert_int_equal(adopt(&chip, spheres->size), RQ_OK);
    assert_true(traces(&chip, spheres) && !traces(&chip, flake));
    upload(&chip, spheres, 1);
    assert_true(traces(&chip, flake));
    free(chip.pool);
}

static void an_upload_with_any_byte_wrong_or_missing_is_not_adopted(void **state) {
    (void)state;
    struct chip chip = new_chip();
    uint8_t *damaged = allocate(spheres->size, 1);
    for (uint32_t at = 0; at < spheres->size; at++) {
        memcpy(damaged, spheres, spheres->size);
        damaged[at] ^= (uint8_t)(1 << at % 8);
        upload(&chip, damaged, spheres->size);
        assert_int_not_equal(adopt(&chip, spheres->size), RQ_OK);
        assert_true(traces(&chip, flake));

        upload(&chip, spheres, spheres->size);
        assert_int_not_equal(adopt(&chip, at), RQ_OK);
    }
    free(damaged);
    free(chip.pool);
}

static void parts_and_sizes_beyond_the_pool_are_refused(void **state) {
    (void)state;
    struct chip chip = new_chip();
    upload(&chip, spheres, spheres->size);
    const uint8_t zeros[WIRE_MAX_PART] = {0};
    const uint32_t room = chip.pool_bytes;
    const uint32_t parts[][2] = {{room, 1},       {room - 1, 2},         {room + 1, 0},
                                 {UINT32_MAX, 2}, {UINT32_MAX - 9, 192}, {0, WIRE_MAX_PART + 1}};
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        struct answer answer = send_part(&chip, zeros, parts[index][0], parts[index][1]);
        assert_true(answer.kind == WIRE_GREETING && answer.greeting.status == RQ_TOO_RICH);
    }
    assert_memory_equal(chip.pool, spheres, room);
    assert_int_equal(adopt(&chip, room + 4), RQ_NO_SCENE);
    assert_int_equal(adopt(&chip, UINT32_MAX), RQ_NO_SCENE);
    free(chip.pool);
}

static void a_job_out_of_range_is_refused(void **state) {
    (void)state;
    struct chip chip = {.flash = spheres};
    const rq_job jobs[] = {
        {0, 3, 1, 0, 0}, {3, RQ_MAX_SIDE + 1, 1, 0, 0}, {3, 3, 0, 0, 0}, {3, 3, 1, 0, 1}};
    for (size_t index = 0; index < COUNT_OF(jobs); index++) {
        struct answer answer = run(&chip, jobs[index], spheres);
        assert_true(answer.kind == WIRE_GREETING && answer.greeting.status == RQ_BAD_JOB);
    }
}

#define RUN_TILES 12

/* Every tile of a picture whose edges cut through tiles. */
static struct request_frame whole_run(uint16_t width, uint8_t pulse_period) {
    const rq_job job = {.width = width, .height = 8, .samples = 1};
    struct request_frame frame = {.request = {.kind = WIRE_RUN,
                                              .token = WIRE_FLAG,
                                              .count = RUN_TILES,
                                              .pulse_period = pulse_period,
                                              .walk = {.step_x = 3, .span_x = 12, .span_y = 9}}};
    frame_encode(&frame, &job, sizeof job);
    return frame;
}

static void assert_sent_as_alone(const struct chip *chip, const struct request_frame *frame) {
    struct chip alone = {.flash = chip->flash};
    chip_serve(&alone, frame->bytes, frame->size);
    assert_int_equal(chip->sent_count, RUN_TILES * TILE_ANSWER_BYTES);
    assert_memory_equal(chip->sent, alone.sent, chip->sent_count);
}

/* At some lead or other, each is polled between any two bytes and tiles of the other. */
static void two_interleaved_workers_send_what_each_would_alone(void **state) {
    (void)state;
    const struct request_frame frames[] = {whole_run(10, 0), whole_run(11, 1)};
    for (size_t lead = 0; lead < frames[0].size + RUN_TILES; lead += 3) {
        struct chip chips[] = {{.flash = spheres}, {.flash = flake}};
        for (size_t turn = 0; turn < lead + frames[1].size + RUN_TILES; turn++) {
            for (size_t which = 0; which < (turn < lead ? 1U : 2U); which++) {
                struct chip *chip = &chips[which];
                size_t at = turn - which * lead, before = chip->sent_count;
                if (at < frames[which].size) {
                    chip_hear(chip, frames[which].bytes[at]);
                }
                rq_worker_poll(&chip->worker);
                assert_in_range(chip->sent_count - before, 0, TILE_ANSWER_BYTES);
            }
        }
        assert_sent_as_alone(&chips[0], &frames[0]);
        assert_sent_as_alone(&chips[1], &frames[1]);
    }
}

static void begin_run(struct chip *chip, const struct request_frame *frame) {
    for (size_t at = 0; at < frame->size; at++) {
        assert_int_equal(rq_worker_receive(&chip->worker, frame->bytes[at]), at == frame->size - 1);
    }
}

static void a_caller_may_trace_the_tiles_on_two_workspaces(void **state) {
    (void)state;
    static rq_workspace second;
    const struct request_frame frame = whole_run(10, 1);
    struct chip chip = {.flash = flake};
    rq_worker *worker = &chip.worker;
    begin_run(&chip, &frame);
    assert_int_equal(rq_start(&second, rq_worker_scene(worker), &worker->work.job), RQ_OK);
    while (worker->request.count > 0) {
        rq_pixel ours[RQ_TILE_PIXELS], theirs[RQ_TILE_PIXELS];
        struct wire_walk next = worker->request.walk;
        rq_walk_step(&next);
        assert_true(rq_walk_trace(&next, &second, theirs));
        assert_true(rq_walk_trace(&worker->request.walk, &worker->work, ours));
        rq_worker_send_tile(worker, ours);
        rq_worker_send_tile(worker, theirs);
    }
    assert_sent_as_alone(&chip, &frame);
}

static void only_a_cancel_ends_a_run_and_only_one_that_asked_for_pulses(void **state) {
    (void)state;
    for (unsigned byte = 0; byte <= UINT8_MAX; byte += 4) {
        for (uint8_t period = 0; period <= 1; period++) {
            const struct request_frame frame = whole_run(10, period);
            struct chip chip = {.flash = spheres};
            begin_run(&chip, &frame);
            chip_hear(&chip, (uint8_t)byte);
            rq_worker_trace_tile(&chip.worker);
            bool cancels = byte == WIRE_CANCEL && period > 0;
            assert_int_equal(chip.worker.request.count, cancels ? 0 : RUN_TILES - 1);
        }
    }
}

static void pulses_come_at_the_period_that_was_asked_for(void **state) {
    (void)state;
    const uint8_t periods_and_pulses[][2] = {{0, 0}, {1, 255}, {5, 51}, {255, 1}};
    for (size_t index = 0; index < COUNT_OF(periods_and_pulses); index++) {
        const struct request_frame frame = whole_run(10, periods_and_pulses[index][0]);
        struct chip chip = {.flash = spheres};
        begin_run(&chip, &frame);
        chip.worker.run.beats = 0;
        for (unsigned beat = 0; beat < 255; beat++) {
            assert_false(rq_worker_pulse(&chip.worker));
        }
        assert_int_equal(chip.sent_count, periods_and_pulses[index][1] * WIRE_PULSE_BYTES);
    }
}

/* docs/protocol.md shows these bytes, which no release may change. */
static void the_hello_keeps_its_bytes(void **state) {
    (void)state;
    const uint8_t hello[] = {0x7E, 0x64, 0xE7, 0x7D, 0x5E, 0x0E, 'H', 1, 0x7E};
    struct request_frame frame = {.request = {.kind = WIRE_HELLO, .token = 1}};
    frame_encode(&frame, NULL, 0);
    assert_int_equal(frame.size, sizeof hello);
    assert_memory_equal(frame.bytes, hello, sizeof hello);
}

static void assert_harmless(const struct request_frame *frame) {
    const uint8_t harmful[] = {WIRE_CANCEL, 0x20, 0x41, 0x42, 0x45, 0x51,
                               0x55,        0x56, 0x64, 0x74, 0x75};
    for (size_t index = 0; index < sizeof harmful; index++) {
        assert_null(memchr(frame->bytes, harmful[index], frame->size));
    }
}

static void no_call_holds_a_cancel_or_a_command_of_optiboot(void **state) {
    (void)state;
    const struct request_frame dismissal = frame_dismissal();
    assert_harmless(&dismissal);
    unsigned tokens = 0;
    for (uint8_t token = 0; frame_next_token(token) > token; tokens++) {
        token = frame_next_token(token);
        struct request_frame hello = {.request = {.kind = WIRE_HELLO, .token = token}};
        frame_encode(&hello, NULL, 0);
        assert_harmless(&hello);
    }
    assert_true(tokens > 128);
}

int main(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(an_upload_is_traced_only_between_its_adoption_and_the_next_part),
        cmocka_unit_test(an_upload_with_any_byte_wrong_or_missing_is_not_adopted),
        cmocka_unit_test(parts_and_sizes_beyond_the_pool_are_refused),
        cmocka_unit_test(a_job_out_of_range_is_refused),
        cmocka_unit_test(two_interleaved_workers_send_what_each_would_alone),
        cmocka_unit_test(a_caller_may_trace_the_tiles_on_two_workspaces),
        cmocka_unit_test(only_a_cancel_ends_a_run_and_only_one_that_asked_for_pulses),
        cmocka_unit_test(pulses_come_at_the_period_that_was_asked_for),
        cmocka_unit_test(no_call_holds_a_cancel_or_a_command_of_optiboot),
        cmocka_unit_test(the_hello_keeps_its_bytes),
    };
    return cmocka_run_group_tests(cases, load_scenes, free_scenes);
}
