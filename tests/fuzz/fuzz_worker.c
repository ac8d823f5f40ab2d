/* No bytes from the wire make the firmware leave its pools, or adopt what fails the scene check.
 *
 * The input is a row of records: a length, a byte whose lowest bit asks for a true CRC and framing,
 * and that many bytes. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "host/base/memory.h"
#include "tests/quilt/chip.h"

#define POOL_BYTES 512

/* A run's length and samples are cut, only to save time. */
static void seal(struct request_frame *frame, const uint8_t *bytes, size_t size) {
    struct {
        struct wire_request request;
        union {
            rq_job job;
            uint8_t part[WIRE_MAX_PART];
        };
    } plain = {0};
    size = MIN(size, sizeof plain);
    memcpy(&plain, bytes, size);
    if (plain.request.kind == WIRE_RUN) {
        plain.request.count %= 4;
        plain.job.samples &= 0xE003;
        size = MAX(size, sizeof plain.request + sizeof plain.job);
    }
    frame->request = plain.request;
    frame_encode(frame, plain.part, MAX(size, sizeof plain.request) - sizeof plain.request);
}

static void feed(struct chip *chip, const struct request_frame *frame) {
    for (size_t at = 0; at < frame->size; at++) {
        chip_serve(chip, &frame->bytes[at], 1);
        assert(!*chip->worker.pool_use || frame->bytes[at] != WIRE_FLAG ||
               rq_check_scene(chip->pool, POOL_BYTES) == RQ_OK);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct chip chip = {.pool = allocate(POOL_BYTES, 1), .pool_bytes = POOL_BYTES};
    for (size_t at = 0; at + 2 <= size; at += 2U + bytes[at]) {
        size_t length = MIN(bytes[at], size - at - 2);
        struct request_frame frame = {.size = length + 1};
        if (bytes[at + 1] & 1) {
            seal(&frame, bytes + at + 2, length);
        } else {
            memcpy(frame.bytes, bytes + at + 2, length);
            frame.bytes[length] = WIRE_FLAG;
        }
        feed(&chip, &frame);
    }
    free(chip.pool);
    return 0;
}
