/* No bytes from a board upset the frame decoder or the scheduler, and with a full audit none of
 * them put a wrong pixel into the picture. Afterwards a sound board still finishes it.
 *
 * The input is a scene's size in words, the scene, and a row of records: a length, a choice, and
 * that many bytes. The choice may ask for a true frame around them, for time to pass, or both. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "core/math/crc.h"
#include "host/base/memory.h"
#include "tests/quilt/simulator.h"

static size_t frame_answer(uint8_t *frame, uint8_t choice, const struct worker *worker) {
    static const uint8_t shapes[][2] = {{WIRE_TILE, sizeof(struct wire_tile)},
                                        {WIRE_GREETING, sizeof(struct wire_greeting)},
                                        {WIRE_RECEIPT, 1},
                                        {WIRE_FAULT, 5}};
    const uint8_t *shape = shapes[choice % COUNT_OF(shapes)];
    uint32_t crc = shape[0] == WIRE_TILE ? worker->contact.run.seed : RQ_CRC_START;
    frame[0] = shape[0];
    for (size_t at = 0; at <= shape[1]; at++) {
        crc = rq_crc_add(crc, frame[at]);
    }
    crc = ~crc;
    memcpy(frame + 1 + shape[1], &crc, sizeof crc);
    return ANSWER_BYTES((size_t)shape[1]);
}

static void play(struct simulator *simulator, struct worker *worker, const uint8_t *bytes,
                 size_t size) {
    for (size_t at = 0; at + 2 <= size; at += 2U + bytes[at]) {
        uint8_t frame[1 + UINT8_MAX] = {0};
        uint8_t choice = bytes[at + 1];
        size_t length = MIN(bytes[at], size - at - 2);
        memcpy(frame + 1, bytes + at + 2, length);
        length = choice & 4 ? frame_answer(frame, choice, worker) : length + 1;
        worker_receive(worker, frame, length, simulator->now);
        simulator_run(simulator, simulator->now + (choice & 8 ? 0.1 : 0.001));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    size_t scene_bytes = size > 0 ? bytes[0] * sizeof(uint32_t) : 0;
    if (scene_bytes == 0 || size <= scene_bytes) {
        return -1;
    }
    rq_scene *scene = memcpy(allocate(scene_bytes, 1), bytes + 1, scene_bytes);
    bool usable = rq_check_scene(scene, (uint32_t)scene_bytes) == RQ_OK;
    if (usable) {
        struct simulator simulator;
        simulator_open(&simulator, 100, 1);
        simulator_begin(&simulator, scene, 7, 4);
        struct node *node =
            simulator_add(&simulator, (struct traits){.mishap = {MISHAP_HANG, TO_HOST, 0}});
        simulator_run(&simulator, 0.001);
        play(&simulator, node->worker, bytes + 1 + scene_bytes, size - 1 - scene_bytes);
        simulator_add(&simulator, (struct traits){.flash = scene});
        assert(simulator_run(&simulator, simulator.now + 10) && simulator_is_true(&simulator));
        simulator_close(&simulator);
    }
    free(scene);
    return usable ? 0 : -1;
}
