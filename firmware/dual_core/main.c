/* The firmware of a board with two cores and one line. The first core is the worker. Both walk a
 * run, each with a workspace of its own, and take its pixels in turn. Neighbours cost about the
 * same, so the load is even, and a run of a single tile is shared too. A scene that is
 * paged is the first core's alone, since that has the line and the cache. */
#include "firmware/dual_core/board.h"
#include "firmware/worker.h"
#include <stddef.h>

#define STEP __attribute__((noinline))

/* The top byte of a word from the second core. The only word for it says that a run begins. */
enum mail {
    PIXEL,
    PULSE,
    DONE, /* with the run, and with the scene and job that it read */
    FAULT /* with the cause; the address follows */
};
#define MAIL(kind) ((uint32_t)(kind) << 24)

static rq_worker worker;
static volatile bool first_core_waits;

static bool is_called_off(void) {
    return *(volatile uint8_t *)&worker.request.count == 0;
}

/* A tile has an odd number of pixels, so the cores take turns to begin. */
static uint8_t first_pixel(bool second_core, uint8_t tiles_due) {
    return tiles_due % 2 != second_core;
}

/* The host hears the pulse of the core that it is waiting for. */
bool firmware_pulse(rq_workspace *work) {
    if (work == &worker.work) {
        return rq_worker_pulse(&worker);
    }
    if (first_core_waits) {
        board_post(MAIL(PULSE));
    }
    return is_called_off();
}

/* The second core */

void firmware_second_core(void) {
    rq_workspace work;
    for (;;) {
        board_fetch();
        struct wire_walk walk = worker.request.walk;
        rq_start(&work, rq_worker_scene(&worker), &worker.work.job);
        for (uint8_t due = worker.request.count; due > 0 && !is_called_off(); due--) {
            for (uint8_t at = first_pixel(true, due); at < RQ_TILE_PIXELS; at += 2) {
                const rq_pixel *pixel = rq_walk_trace_pixel(&walk, &work, at);
                if (!pixel) {
                    break;
                }
                const uint8_t *channel = pixel->channel;
                board_post(MAIL(PIXEL) |
                           (uint32_t)(channel[0] << 16 | channel[1] << 8 | channel[2]));
            }
            rq_walk_step(&walk);
        }
        board_post(MAIL(DONE));
    }
}

/* The first core */

/* A pixel goes to `pixel`, unless that is NULL. */
static STEP enum mail fetch_mail(rq_pixel *pixel) {
    first_core_waits = true;
    uint32_t word = board_fetch_polling();
    first_core_waits = false;
    enum mail kind = word >> 24;
    if (kind == FAULT) {
        firmware_fault((uint8_t)word, board_fetch());
    } else if (kind == PIXEL && pixel) {
        *pixel = (rq_pixel){{(uint8_t)(word >> 16), (uint8_t)(word >> 8), (uint8_t)word}};
    }
    return kind;
}

/* Mail comes first, so that the other core never waits for room. False if the run is called off. */
static bool trace_tile(rq_pixel pixels[RQ_TILE_PIXELS], bool shared) {
    uint8_t own = shared ? first_pixel(false, worker.request.count) : 0;
    uint8_t other = shared ? !own : RQ_TILE_PIXELS;
    while (own < RQ_TILE_PIXELS || other < RQ_TILE_PIXELS) {
        if (other < RQ_TILE_PIXELS && (own >= RQ_TILE_PIXELS || board_has_mail())) {
            if (fetch_mail(&pixels[other]) == PIXEL) {
                other += 2;
            } else if (rq_worker_pulse(&worker)) {
                return false;
            }
        } else {
            const rq_pixel *pixel = rq_walk_trace_pixel(&worker.request.walk, &worker.work, own);
            if (!pixel) {
                return false;
            }
            pixels[own] = *pixel;
            own = (uint8_t)(own + (shared ? 2 : 1));
            board_poll();
        }
    }
    return true;
}

__attribute__((noreturn)) void firmware_main(void) {
    board_start_second_core();
    rq_worker_start(&worker);
    for (;;) {
        while (!rq_worker_receive(&worker, board_receive())) {
        }
        bool shared = !rq_worker_is_paging(&worker);
        if (shared) {
            board_post(0);
        }
        rq_pixel pixels[RQ_TILE_PIXELS];
        while (worker.request.count > 0 && trace_tile(pixels, shared)) {
            rq_worker_send_tile(&worker, pixels);
        }
        while (shared && fetch_mail(NULL) != DONE) {
        }
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    if (board_is_second_core()) {
        board_post(MAIL(FAULT) | cause);
        board_post(address);
        return;
    }
    rq_worker_fault(&worker, cause, address);
    board_restart();
}
