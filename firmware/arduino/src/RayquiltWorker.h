/* A worker that joins a quilt over any Stream. A sketch's settings.h includes this header in place
 * of Rayquilt.h, and may define BOARD_NAME first. */
#ifndef RAYQUILT_ARDUINO_WORKER_H
#define RAYQUILT_ARDUINO_WORKER_H

#ifndef BOARD_NAME
#define BOARD_NAME "arduino"
#endif

#if defined __AVR__ && !defined RAYQUILT_SCENE_IN_RAM
#define BOARD_HAS_POOL 0 /* its scenes are read from flash */
#else
#define BOARD_HAS_POOL 1
#endif

#define RQ_PULSE rayquilt_pulse

#include "Rayquilt.h"
#include "firmware/worker.h"

#ifdef __cplusplus
#include <Arduino.h>

/* Make it a global, so that it starts as zeros. */
struct RayquiltWorker {
    /* Greets the host. Uploaded scenes go to `memory`, if you give some. */
    void begin(Stream &stream, const rq_scene *heldScene, uint32_t *memory = NULL,
               size_t words = 0) {
        line = &stream;
        scene = heldScene;
        pool = memory;
        poolBytes = words * sizeof *memory;
        rq_worker_start(&worker);
    }

    /* Takes the bytes that wait, or traces one tile. False if it had nothing to trace. */
    bool poll() {
        return rq_worker_poll(&worker);
    }

    static RayquiltWorker &of(rq_worker *first) {
        return *reinterpret_cast<RayquiltWorker *>(first);
    }

    rq_worker worker;
    Stream *line;
    const rq_scene *scene;
    uint32_t *pool;
    uint32_t poolBytes;
};

/* What firmware/worker.h asks of a program. Only C calls them, and any tab may include this. */
#define RAYQUILT_FOR_C extern "C" inline __attribute__((used))

RAYQUILT_FOR_C bool rq_board_can_receive(rq_worker *worker) {
    return RayquiltWorker::of(worker).line->available() > 0;
}

RAYQUILT_FOR_C uint8_t rq_board_receive(rq_worker *worker) {
    return uint8_t(RayquiltWorker::of(worker).line->read());
}

RAYQUILT_FOR_C void rq_board_send(rq_worker *worker, uint8_t byte) {
    RayquiltWorker::of(worker).line->write(byte);
}

RAYQUILT_FOR_C const rq_scene *rq_board_scene(rq_worker *worker) {
    return RayquiltWorker::of(worker).scene;
}

RAYQUILT_FOR_C void *rq_board_pool(rq_worker *worker) {
    return RayquiltWorker::of(worker).pool;
}

RAYQUILT_FOR_C uint32_t rq_board_pool_size(rq_worker *worker) {
    return RayquiltWorker::of(worker).poolBytes;
}

RAYQUILT_FOR_C uint16_t rq_board_stack_used(rq_worker *) {
    return 0; /* nobody has painted the stack */
}

/* So every workspace of such a sketch must be a worker's. */
RAYQUILT_FOR_C bool rayquilt_pulse(rq_workspace *work) {
    yield(); /* which feeds an ESP's watchdog */
    return rq_worker_pulse(
        reinterpret_cast<rq_worker *>(reinterpret_cast<char *>(work) - offsetof(rq_worker, work)));
}

#endif
#endif
