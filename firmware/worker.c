/* The worker: waits for a request, answers it, and remembers nothing but an uploaded scene.
 *
 * Only firmware_main() is on the stack beneath the tracer. Whatever needs registers of its own is
 * a STEP, whose frame is gone before the next one begins. */
#include "core/crc.h"
#include "firmware/board.h"
#include "firmware/wire.h"
#include <stddef.h>

#define STEP __attribute__((noinline))

/* A request's body lands on the workspace, which is idle just then. So a run's job arrives in its
 * place, and nothing needs a buffer. */
static struct worker_memory {
    uint32_t crc; /* of the answer so far */
    struct wire_request request;
    union {
        rq_workspace work;
        uint8_t body[BOARD_HAS_POOL ? WIRE_MAX_PART : sizeof(rq_job)];
    };
} worker;

_Static_assert(offsetof(struct worker_memory, work.job) ==
                   offsetof(struct worker_memory, request) + sizeof(struct wire_request),
               "the job must come first in the workspace, right behind the request");

/* Whether the pool holds a whole, checked scene. */
static bool adopted;

static const RQ_ROM rq_scene *pool_scene(void) {
    return (const RQ_ROM rq_scene *)(uintptr_t)board_pool();
}

static const RQ_ROM rq_scene *current_scene(void) {
    return BOARD_HAS_POOL && adopted ? pool_scene() : board_scene();
}

/* Answers */

static STEP void send(uint8_t byte) {
    worker.crc = rq_crc_add(worker.crc, byte);
    board_send(byte);
}

static STEP void send_half(uint16_t half) {
    send((uint8_t)half);
    send((uint8_t)(half >> 8));
}

static void send_word(uint32_t word) {
    send_half((uint16_t)word);
    send_half((uint16_t)(word >> 16));
}

static STEP void send_rom(const RQ_ROM void *from, uint8_t count) {
    for (const RQ_ROM uint8_t *byte = from; count > 0; count--) {
        send(*byte++);
    }
}

static STEP void begin_answer(uint8_t kind, uint8_t first) {
    worker.crc = RQ_CRC_START;
    send(kind);
    send(first);
}

static STEP void end_answer(void) {
    uint32_t check = ~worker.crc;
    for (uint8_t count = 0; count < WIRE_CHECK_BYTES; count++) {
        board_send((uint8_t)check);
        check >>= 8;
    }
}

static STEP void greet(uint8_t status) {
    static const RQ_ROM struct wire_firmware firmware = {
        .wire_version = WIRE_VERSION,
        .picture_version = RQ_PICTURE_VERSION,
        .scene_version = RQ_SCENE_VERSION,
        .workspace_bytes = sizeof(rq_workspace),
        .capacity = RQ_CAPACITY,
        .board = BOARD_NAME,
    };
    begin_answer(WIRE_GREETING, worker.request.token);
    send(status);
    send_half(board_stack_used());
    send_word(BOARD_HAS_POOL ? board_pool_size() : 0);
    send_rom(&firmware, sizeof firmware);
    send_rom(current_scene(), sizeof(rq_scene));
    end_answer();
}

/* Requests */

/* Reads up to the next flag. The check waits until then, because a bit-banged line leaves no time
 * between two bytes. */
static STEP bool receive_request(void) {
    uint8_t *const start = (uint8_t *)&worker + offsetof(struct worker_memory, request);
    uint8_t length = 0;
    for (uint8_t byte; (byte = board_receive()) != WIRE_FLAG;) {
        if (byte == WIRE_ESCAPE) {
            byte = board_receive();
            if (byte == WIRE_FLAG) {
                return false;
            }
            byte ^= WIRE_ESCAPED_BIT;
        }
        if (length < sizeof worker.request + sizeof worker.body) {
            start[length++] = byte;
        }
    }
    uint32_t crc = RQ_CRC_START;
    for (uint8_t at = WIRE_CHECK_BYTES; at < length; at++) {
        crc = rq_crc_add(crc, start[at]);
    }
    return length >= WIRE_HELLO_BYTES && ~crc == worker.request.check;
}

static STEP void store_part(void) {
    uint32_t offset = worker.request.offset;
    uint8_t count = worker.request.count;
    uint32_t room = board_pool_size();
    if (count > sizeof worker.body || offset > room || count > room - offset) {
        greet(RQ_TOO_RICH);
        return;
    }
    adopted = false;
    uint8_t *to = (uint8_t *)board_pool() + offset;
    for (uint8_t at = 0; at < count; at++) {
        to[at] = worker.body[at];
    }
    begin_answer(WIRE_RECEIPT, worker.request.token);
    end_answer();
}

static STEP rq_status adopt_pool(void) {
    uint32_t size = worker.request.size;
    bool fits = size >= sizeof(rq_scene) && size <= board_pool_size();
    rq_status status = fits ? rq_check_scene(pool_scene(), size) : RQ_NO_SCENE;
    adopted = status == RQ_OK;
    return status;
}

/* Answers the next sound request, unless it is a run that can begin: then the result is true. */
static STEP bool await_run(void) {
    if (!receive_request()) {
        return false;
    }
    uint8_t kind = worker.request.kind;
    rq_status status = RQ_OK;
    if (kind == WIRE_RUN) {
        status = rq_start(&worker.work, current_scene(), &worker.work.job);
        if (status == RQ_OK) {
            return true;
        }
    } else if (BOARD_HAS_POOL && kind == WIRE_PART) {
        store_part();
        return false;
    } else if (BOARD_HAS_POOL && kind == WIRE_ADOPT) {
        status = adopt_pool();
    }
    greet((uint8_t)status);
    return false;
}

/* Tiles */

static STEP void begin_tile(void) {
    worker.crc = worker.request.check ^ current_scene()->identity;
    send(WIRE_TILE);
    send(--worker.request.count);
}

/* NULL is the black beyond the picture's edge. */
static STEP void send_pixel(const rq_pixel *pixel) {
    for (uint8_t channel = 0; channel < (uint8_t)sizeof pixel->channel; channel++) {
        send(pixel ? pixel->channel[channel] : 0);
    }
}

static STEP void step_to_next_tile(void) {
    struct wire_walk *walk = &worker.request.walk;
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

static inline __attribute__((always_inline)) void serve_request(void) {
    if (!await_run()) {
        return;
    }
    while (worker.request.count > 0) {
        begin_tile();
        for (uint_fast8_t down = 0; down < RQ_TILE_SIDE; down++) {
            for (uint_fast8_t across = 0; across < RQ_TILE_SIDE; across++) {
                uint16_t x = (uint16_t)(worker.request.walk.x + across);
                uint16_t y = (uint16_t)(worker.request.walk.y + down);
                bool inside = x < worker.work.job.width && y < worker.work.job.height;
                send_pixel(inside ? rq_render_pixel(&worker.work, x, y) : NULL);
            }
        }
        end_answer();
        step_to_next_tile();
    }
}

/* Never returning, it saves no registers on most CPUs. */
__attribute__((noreturn)) void firmware_main(void) {
    greet(RQ_OK);
    for (;;) {
        serve_request();
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    begin_answer(WIRE_FAULT, cause);
    send_word(address);
    end_answer();
}
