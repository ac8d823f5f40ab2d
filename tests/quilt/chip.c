#include "tests/quilt/chip.h"

#include "firmware/worker.c" /* NOLINT(bugprone-suspicious-include): the tool has no worker */
#include <assert.h>

static struct chip *chip_of(rq_worker *worker) {
    return (struct chip *)worker;
}

bool rq_board_can_receive(rq_worker *worker) {
    return chip_waiting(chip_of(worker)) > 0;
}

uint8_t rq_board_receive(rq_worker *worker) {
    return chip_of(worker)->heard[chip_of(worker)->taken++];
}

void rq_board_send(rq_worker *worker, uint8_t byte) {
    struct chip *chip = chip_of(worker);
    assert(chip->sent_count < sizeof chip->sent);
    chip->sent[chip->sent_count++] = byte;
}

const rq_scene *rq_board_scene(rq_worker *worker) {
    static const rq_scene blank;
    return chip_of(worker)->flash ? chip_of(worker)->flash : &blank;
}

void *rq_board_pool(rq_worker *worker) {
    return chip_of(worker)->pool;
}

uint32_t rq_board_pool_size(rq_worker *worker) {
    return chip_of(worker)->pool_bytes;
}

uint16_t rq_board_stack_used(rq_worker *worker) {
    (void)worker;
    return 0;
}

void chip_restart(struct chip *chip) {
    chip->worker = (rq_worker){0};
    chip->taken = chip->heard_count = 0;
    rq_worker_start(&chip->worker);
}

void chip_hear(struct chip *chip, uint8_t byte) {
    if (chip_waiting(chip) == 0) {
        chip->taken = chip->heard_count = 0;
    }
    if (chip->heard_count < sizeof chip->heard) {
        chip->heard[chip->heard_count++] = byte;
    }
}

size_t chip_waiting(const struct chip *chip) {
    return chip->heard_count - chip->taken;
}

void chip_serve(struct chip *chip, const uint8_t *bytes, size_t count) {
    chip->sent_count = 0;
    for (size_t at = 0; at < count; at++) {
        chip_hear(chip, bytes[at]);
    }
    while (rq_worker_poll(&chip->worker)) {
    }
}
