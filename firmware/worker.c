/* Only the program's loop is on the stack beneath the tracer. Whatever needs registers of its own
 * is a STEP, whose frame is gone before the next one begins. */
#include "firmware/worker.h"

#include "core/math/crc.h"
#include "core/scene/check.h"
#include <stddef.h>

#define STEP __attribute__((noinline))

#ifdef RQ_PULSE
#define MAY_ABANDON true
#else
#define MAY_ABANDON RQ_HAS(RQ_PAGING)
#endif

_Static_assert(sizeof(struct wire_request) == 20, "a request has no padding");
_Static_assert(sizeof(struct wire_tile) == 28, "a tile has no padding");
_Static_assert(sizeof(struct wire_greeting) == 72, "the greeting never changes");
_Static_assert(offsetof(rq_worker, work.job) ==
                   offsetof(rq_worker, request) + sizeof(struct wire_request),
               "the job must come first in the workspace, right behind the request");

enum phase {
    LISTENING,
    RUNNING,                   /* in rq_worker_poll() */
    ESCAPED = WIRE_ESCAPED_BIT /* listening, and the last byte was an escape */
};

enum pool_use {
    UNUSED,
    WHOLE_SCENE,
    PAGED_SCENE
};

static const RQ_ROM rq_scene *pool_scene(rq_worker *worker) {
    return (const RQ_ROM rq_scene *)(uintptr_t)rq_board_pool(worker);
}

const RQ_ROM rq_scene *rq_worker_scene(rq_worker *worker) {
    bool adopted = BOARD_HAS_POOL && *worker->pool_use != UNUSED;
    return adopted ? pool_scene(worker) : rq_board_scene(worker);
}

bool rq_worker_is_paging(rq_worker *worker) {
    return RQ_HAS(RQ_PAGING) && BOARD_HAS_POOL && *worker->pool_use == PAGED_SCENE;
}

/* Answers */

/* NULL stands for zeros. */
static STEP void send_ram(rq_worker *worker, const void *from, uint8_t count) {
    const uint8_t *next = from;
    do {
        uint8_t byte = next ? *next++ : 0; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
        worker->crc = rq_crc_add(worker->crc, byte);
        rq_board_send(worker, byte);
    } while (--count > 0);
}

static STEP void send(rq_worker *worker, uint8_t byte) {
    send_ram(worker, &byte, 1);
}

static STEP void send_rom(rq_worker *worker, const RQ_ROM void *from, uint8_t count) {
    for (const RQ_ROM uint8_t *byte = from; count > 0; count--) {
        send(worker, *byte++);
    }
}

static void begin_answer(rq_worker *worker, uint8_t kind) {
    worker->crc = RQ_CRC_START;
    send(worker, kind);
}

static STEP void end_answer(rq_worker *worker) {
    uint8_t *crc = (uint8_t *)&worker->crc;
    for (uint8_t count = WIRE_CHECK_BYTES; count > 0; count--) {
        rq_board_send(worker, (uint8_t) ~*crc);
        *crc++ = 0;
    }
}

static STEP void greet(rq_worker *worker, uint8_t status) {
    static const RQ_ROM struct wire_firmware firmware = {
        .wire_version = WIRE_VERSION,
        .picture_version = RQ_PICTURE_VERSION,
        .scene_version = RQ_SCENE_VERSION,
        .workspace_bytes = sizeof(rq_workspace),
        .capacity = RQ_CAPACITY,
        .board = BOARD_NAME,
    };
    const struct {
        uint8_t token, status;
        uint16_t stack_bytes;
        uint32_t pool_bytes;
    } head = {worker->request.token, status, rq_board_stack_used(worker),
              BOARD_HAS_POOL ? rq_board_pool_size(worker) : 0};
    begin_answer(worker, WIRE_GREETING);
    send_ram(worker, &head, sizeof head);
    send_rom(worker, &firmware, sizeof firmware);
    send_rom(worker, rq_worker_scene(worker), sizeof(rq_scene));
    end_answer(worker);
}

void rq_worker_start(rq_worker *worker) {
    greet(worker, RQ_OK);
}

void rq_worker_fault(rq_worker *worker, uint8_t cause, uint32_t address) {
    begin_answer(worker, WIRE_FAULT);
    send(worker, cause);
    send_ram(worker, &address, sizeof address);
    end_answer(worker);
}

/* Requests */

static STEP void store_part(rq_worker *worker) {
    uint32_t offset = worker->request.offset;
    uint8_t count = worker->request.count;
    uint32_t room = rq_board_pool_size(worker);
    if (count > sizeof worker->body || offset > room || count > room - offset) {
        greet(worker, RQ_TOO_RICH);
        return;
    }
    *worker->pool_use = UNUSED;
    uint8_t *to = (uint8_t *)rq_board_pool(worker) + offset;
    for (uint8_t at = 0; at < count; at++) {
        to[at] = worker->body[at];
    }
    begin_answer(worker, WIRE_RECEIPT);
    send(worker, worker->request.token);
    end_answer(worker);
}

static rq_status page_pool(rq_worker *worker) {
    rq_status status = rq_page_scene(rq_board_pool(worker), rq_board_pool_size(worker));
    if (status == RQ_OK && rq_identity_of(pool_scene(worker)) != worker->request.resident_check) {
        return RQ_DAMAGED;
    }
    return status;
}

static STEP rq_status adopt_pool(rq_worker *worker) {
    uint32_t size = worker->request.size;
    *worker->pool_use = UNUSED;
    if (size < sizeof(rq_scene) || size > rq_board_pool_size(worker)) {
        return RQ_NO_SCENE;
    }
    bool paged = worker->request.count > 0;
    rq_status status = paged ? page_pool(worker) : rq_check_scene(pool_scene(worker), size);
    if (status == RQ_OK) {
        *worker->pool_use = paged ? PAGED_SCENE : WHOLE_SCENE;
    }
    return status;
}

/* Answers a sound request, unless it is a run that can begin: then the result is true. */
static bool answer_request(rq_worker *worker) {
    uint8_t kind = worker->request.kind;
    rq_status status = RQ_OK;
    if ((kind | WIRE_CODED_BIT) == WIRE_CODED_RUN) {
        if (BOARD_HAS_OUTBOX) {
            worker->outbox->may_code = kind == WIRE_CODED_RUN;
        }
        status = rq_start(&worker->work, rq_worker_scene(worker), &worker->work.job);
        if (status == RQ_OK) {
            return true;
        }
    } else if (BOARD_HAS_POOL && kind == WIRE_PART) {
        store_part(worker);
        return false;
    } else if (BOARD_HAS_POOL && kind == WIRE_ADOPT) {
        status = adopt_pool(worker);
    }
    greet(worker, (uint8_t)status);
    return false;
}

static uint8_t *request_bytes(rq_worker *worker) {
    return (uint8_t *)worker + offsetof(rq_worker, request);
}

/* The check waits for the flag, because a bit-banged line leaves no time between two bytes. */
static bool is_sound(rq_worker *worker, uint8_t length) {
    uint32_t crc = RQ_CRC_START;
    for (uint8_t at = WIRE_CHECK_BYTES; at < length; at++) {
        crc = rq_crc_add(crc, request_bytes(worker)[at]);
    }
    return length >= WIRE_HELLO_BYTES && ~crc == worker->request.check;
}

STEP bool rq_worker_receive(rq_worker *worker, uint8_t byte) {
    uint8_t flipped = worker->phase & ESCAPED;
    uint8_t length = worker->length;
    worker->phase = LISTENING;
    if (byte == WIRE_FLAG) {
        worker->length = 0;
        return is_sound(worker, length) && answer_request(worker);
    }
    if (byte == WIRE_ESCAPE) {
        worker->phase = ESCAPED;
    } else if (length < sizeof worker->request + sizeof worker->body) {
        request_bytes(worker)[length] = byte ^ flipped;
        worker->length++;
    }
    return false;
}

/* Signs of life */

/* Sends as much as the line takes at once or, if it `waits`, all. */
static inline void send_outbox(rq_worker *worker, bool waits) {
    rq_outbox *outbox = worker->outbox;
    uint_fast8_t next = outbox->next;
    if (next != outbox->end) {
        for (; next != outbox->end && (waits || rq_board_can_send(worker)); next++) {
            rq_board_send(worker, outbox->bytes[next]);
        }
        outbox->next = (uint8_t)next;
    }
}

static void empty_outbox(rq_worker *worker) {
    if (BOARD_HAS_OUTBOX) {
        send_outbox(worker, true);
    }
}

/* A host that asks for no pulses may send its next request early, so it is not listened to. */
static bool heed_cancel(rq_worker *worker) {
    while (rq_board_can_receive(worker) && worker->request.pulse_period > 0) {
        if (rq_board_receive(worker) == WIRE_CANCEL) {
            worker->request.count = 0;
            return true;
        }
    }
    return false;
}

bool rq_worker_pulse(rq_worker *worker) {
    uint8_t period = worker->request.pulse_period;
    empty_outbox(worker);
    if (period > 0 && ++worker->run.beats >= period) {
        worker->run.beats = 0;
        uint8_t token = worker->request.token;
        rq_board_send(worker, WIRE_PULSE);
        rq_board_send(worker, token);
        rq_board_send(worker, (uint8_t)~token);
        rq_board_send(worker, (uint8_t)~WIRE_PULSE);
    }
    return heed_cancel(worker);
}

/* Tiles */

void rq_walk_step(struct wire_walk *walk) {
    walk->x = (uint16_t)(walk->x + walk->step_x);
    walk->y = (uint16_t)(walk->y + walk->step_y);
    if (walk->x >= walk->span_x) {
        walk->x = (uint16_t)(walk->x - walk->span_x);
        walk->y = (uint16_t)(walk->y + RQ_TILE_SIDE);
    }
    if (walk->y >= walk->span_y) {
        walk->y = (uint16_t)(walk->y - walk->span_y);
    }
}

static STEP void begin_tile(rq_worker *worker) {
    worker->crc = worker->request.check ^ rq_worker_scene(worker)->identity;
    send(worker, WIRE_TILE);
    send(worker, --worker->request.count);
}

static void pass_tile(rq_worker *worker) {
    rq_walk_step(&worker->request.walk);
    if (worker->request.count > 0) {
        heed_cancel(worker);
    }
}

static STEP void end_tile(rq_worker *worker) {
    end_answer(worker);
    pass_tile(worker);
}

/* Each pixel leaves as it comes, so that no tile need be kept. */
static inline void stream_tile(rq_worker *worker) {
    begin_tile(worker);
    for (uint8_t down = 0; down < RQ_TILE_SIDE; down++) {
        for (uint8_t across = 0; across < RQ_TILE_SIDE; across++) {
            uint16_t x = (uint16_t)(worker->request.walk.x + across);
            uint16_t y = (uint16_t)(worker->request.walk.y + down);
            const rq_pixel *pixel = NULL; /* black, beyond the picture's edge */
            if (x < worker->work.job.width && y < worker->work.job.height) {
                pixel = rq_render_pixel(&worker->work, x, y);
                if (MAY_ABANDON && !pixel) {
                    worker->crc = 0;
                    return;
                }
            }
            send_ram(worker, pixel, sizeof *pixel);
        }
    }
    end_tile(worker);
}

/* The last tile leaves between this one's pixels. */
static inline void gather_tile(rq_worker *worker) {
    rq_pixel pixels[RQ_TILE_PIXELS];
    for (uint8_t at = 0; at < RQ_TILE_PIXELS; at++) {
        send_outbox(worker, false);
        const rq_pixel *pixel = rq_walk_trace_pixel(&worker->request.walk, &worker->work, at);
        if (!pixel) {
            empty_outbox(worker);
            worker->crc = 0;
            return;
        }
        pixels[at] = *pixel;
    }
    rq_worker_send_tile(worker, pixels);
}

void rq_worker_trace_tile(rq_worker *worker) {
    if (BOARD_HAS_OUTBOX) {
        gather_tile(worker);
    } else {
        stream_tile(worker);
    }
}

const rq_pixel *rq_walk_trace_pixel(const struct wire_walk *walk, rq_workspace *work, uint8_t at) {
    static const rq_pixel black;
    uint16_t y = walk->y;
    for (; at >= RQ_TILE_SIDE; at = (uint8_t)(at - RQ_TILE_SIDE)) {
        y++;
    }
    uint16_t x = (uint16_t)(walk->x + at);
    return x < work->job.width && y < work->job.height ? rq_render_pixel(work, x, y) : &black;
}

bool rq_walk_trace(const struct wire_walk *walk, rq_workspace *work,
                   rq_pixel pixels[RQ_TILE_PIXELS]) {
    for (uint8_t at = 0; at < RQ_TILE_PIXELS; at++) {
        const rq_pixel *pixel = rq_walk_trace_pixel(walk, work, at);
        if (!pixel) {
            return false;
        }
        pixels[at] = *pixel;
    }
    return true;
}

STEP void rq_worker_send_tile(rq_worker *worker, const rq_pixel pixels[RQ_TILE_PIXELS]) {
    if (!BOARD_HAS_OUTBOX) {
        begin_tile(worker);
        send_ram(worker, pixels, RQ_TILE_PIXELS * sizeof *pixels);
        end_tile(worker);
        return;
    }
    empty_outbox(worker);
    rq_outbox_put(worker->outbox, --worker->request.count, pixels,
                  worker->request.check ^ rq_worker_scene(worker)->identity);
    worker->crc = 0;
    pass_tile(worker);
    send_outbox(worker, worker->request.count == 0);
}

bool rq_worker_poll(rq_worker *worker) {
    if (worker->phase == RUNNING && worker->request.count > 0) {
        rq_worker_trace_tile(worker);
        worker->phase = RUNNING;
        return true;
    }
    while (rq_board_can_receive(worker)) {
        if (rq_worker_receive(worker, rq_board_receive(worker))) {
            worker->phase = RUNNING;
            return true;
        }
    }
    return false;
}
