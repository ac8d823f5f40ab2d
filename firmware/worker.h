/* The worker: answers a host's requests on one line, and remembers nothing but an uploaded scene.
 *
 *     static rq_worker worker;
 *     rq_worker_start(&worker);
 *     for (;;) {
 *         rq_worker_poll(&worker);
 *         ...
 *     }
 *
 * All its state is in the rq_worker, so a program may have several, on one core or on many. The
 * build defines BOARD_NAME, a string, BOARD_HAS_POOL, 0 or 1, and perhaps BOARD_HAS_OUTBOX as 1.
 * See docs/worker.md. */
#ifndef FIRMWARE_WORKER_H
#define FIRMWARE_WORKER_H

#include "firmware/outbox.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifndef BOARD_HAS_OUTBOX
#define BOARD_HAS_OUTBOX 0
#endif

/* Others may read `request` and `work.job` during a run. */
typedef struct rq_worker {
    union {
        uint32_t crc; /* during an answer */
        struct {      /* between answers, each of which leaves zeros here */
            uint8_t phase;
            uint8_t length; /* of the request so far */
        };
    };
    union {
        struct wire_request request;
        struct { /* a run that has begun needs its kind no more */
            uint32_t check;
            uint8_t beats; /* counts the calls of rq_worker_pulse() up to the next pulse */
        } run;
    };
    /* A request's body lands on the workspace, which is idle just then. So a run's job arrives in
     * its place, and nothing needs a buffer. */
    union {
        rq_workspace work;
        uint8_t body[BOARD_HAS_POOL ? WIRE_MAX_PART : sizeof(rq_job)];
    };
    __extension__ uint8_t pool_use[BOARD_HAS_POOL]; /* what the pool holds that has been checked */
    __extension__ rq_outbox outbox[BOARD_HAS_OUTBOX];
} rq_worker;

/* The program supplies these, with the meanings of board.h. They are bound by the linker, since a
 * call through a pointer would defeat the proof of the stack. To tell several workers' lines apart,
 * make each worker the first member of a struct of your own. */

bool rq_board_can_receive(rq_worker *worker);
uint8_t rq_board_receive(rq_worker *worker);
bool rq_board_can_send(rq_worker *worker); /* only with BOARD_HAS_OUTBOX */
void rq_board_send(rq_worker *worker, uint8_t byte);
const RQ_ROM rq_scene *rq_board_scene(rq_worker *worker);
void *rq_board_pool(rq_worker *worker);
uint32_t rq_board_pool_size(rq_worker *worker);
uint16_t rq_board_stack_used(rq_worker *worker);

/* Greets the host. The worker must be all zeros, as a static one is. */
void rq_worker_start(rq_worker *worker);

/* Takes the bytes that wait, or traces one tile, and returns. False if it had nothing to trace. */
bool rq_worker_poll(rq_worker *worker);

/* Tells the host of a CPU fault. */
void rq_worker_fault(rq_worker *worker, uint8_t cause, uint32_t address);

/* The two halves of rq_worker_poll(), for a program that sleeps between requests. */

/* Takes a byte between runs, and answers the request that it ends. True if that begins a run: then
 * `work` is started, and `request.count` tiles are due, the first at `request.walk`. The
 * count falls with each tile, and to 0 at once if the host calls the run off. */
bool rq_worker_receive(rq_worker *worker, uint8_t byte);

/* Traces the run's next tile, and sends it pixel by pixel or leaves it in the outbox. */
void rq_worker_trace_tile(rq_worker *worker);

/* For a program that traces a run's tiles itself, such as on several cores. */

/* The scene in use, for rq_start() on further workspaces. */
const RQ_ROM rq_scene *rq_worker_scene(rq_worker *worker);

/* Whether only that scene's resident part is here. Then the worker's own workspace must trace all,
 * since the pages come down its line. */
bool rq_worker_is_paging(rq_worker *worker);

/* Traces the tile where a walk stands. False if RQ_PULSE abandoned it. */
bool rq_walk_trace(const struct wire_walk *walk, rq_workspace *work,
                   rq_pixel pixels[RQ_TILE_PIXELS]);

/* Traces one of that tile's pixels, counted row by row. NULL if RQ_PULSE abandoned it. */
const rq_pixel *rq_walk_trace_pixel(const struct wire_walk *walk, rq_workspace *work, uint8_t at);

void rq_walk_step(struct wire_walk *walk);

/* Sends the run's next tile, and steps `request.walk`. */
void rq_worker_send_tile(rq_worker *worker, const rq_pixel pixels[RQ_TILE_PIXELS]);

/* Call it every so often while a tile is long in coming, as RQ_PULSE is. It shows the host that
 * the board is at work. True if the run is called off, and its tiles are to be abandoned. */
bool rq_worker_pulse(rq_worker *worker);

#ifdef __cplusplus
}
#endif

#endif
