#include "tests/quilt/chip.h"

#include <string.h>

#define BOARD_NAME "simulated"
#define BOARD_HAS_POOL 1
#include "firmware/worker.c" /* NOLINT(bugprone-suspicious-include): its steps are static */

static const struct chip *running;
static const uint8_t *input;
static uint8_t *output;

uint8_t board_receive(void) {
    return *input++;
}

void board_send(uint8_t byte) {
    *output++ = byte;
}

const rq_scene *board_scene(void) {
    static const rq_scene blank;
    return running->flash ? running->flash : &blank;
}

void *board_pool(void) {
    return running->pool;
}

uint32_t board_pool_size(void) {
    return running->pool_bytes;
}

uint16_t board_stack_used(void) {
    return 0;
}

static void enter(const struct chip *chip, uint8_t *answer) {
    running = chip;
    adopted = chip->adopted;
    output = answer;
}

size_t chip_restart(struct chip *chip, uint8_t *answer) {
    chip->adopted = false;
    enter(chip, answer);
    memset(&worker, 0, sizeof worker);
    greet(RQ_OK);
    return (size_t)(output - answer);
}

size_t chip_fault(struct chip *chip, uint8_t *answer) {
    enter(chip, answer);
    firmware_fault(3, 0x1234);
    size_t size = (size_t)(output - answer);
    return size + chip_restart(chip, answer + size);
}

size_t chip_serve(struct chip *chip, const uint8_t *frame, uint8_t *answer) {
    enter(chip, answer);
    input = frame;
    serve_request();
    chip->adopted = adopted;
    return (size_t)(output - answer);
}
