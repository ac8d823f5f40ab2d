#include "host/base/memory.h"
#include "host/schedule/internal.h"
#include <math.h>
#include <stdlib.h>

/* A run lasts this long, or so many round trips that the line's turning costs little. */
#define RUN_SECONDS 0.5
#define RUN_LATENCIES 50

/* Spread over this many tiles, a request adds under 3 bytes to each. */
#define SHORTEST_RUN 12

/* A newcomer keeps its first tile this long, so that a small picture still shows that it works. */
#define NEWCOMER_SECONDS 1.0

/* What taking over must gain, lest equal workers trade tiles to and fro. */
#define LEAST_GAIN_SECONDS 0.02

struct scheduler *scheduler_new(const struct scheduler_events *events, double audit_percent,
                                uint32_t seed) {
    struct scheduler *scheduler = allocate(1, sizeof *scheduler);
    scheduler->events = *events;
    scheduler->audit.share = audit_percent / 100;
    scheduler->audit.random[1] = (unsigned short)seed;
    scheduler->audit.random[2] = (unsigned short)(seed >> 16);
    scheduler->random[0] = (unsigned short)seed;
    scheduler->random[1] = (unsigned short)(seed >> 16);
    STAILQ_INIT(&scheduler->audit.queue);
    return scheduler;
}

void scheduler_free(struct scheduler *scheduler) {
    if (!scheduler) {
        return;
    }
    audit_clear(&scheduler->audit);
    ledger_free(&scheduler->ledger);
    regions_clear(scheduler);
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        free(scheduler->workers[index]);
    }
    free(scheduler->workers);
    free(scheduler);
}

struct worker *scheduler_add_worker(struct scheduler *scheduler, uint16_t maker, void *owner) {
    struct worker *worker = allocate(1, sizeof *worker);
    *worker = (struct worker){.scheduler = scheduler, .owner = owner, .maker = maker};
    *APPEND(scheduler->workers, scheduler->worker_count) = worker;
    return worker;
}

void worker_set_maker(struct worker *worker, uint16_t maker) {
    worker->maker = maker;
}

void scheduler_begin(struct scheduler *scheduler, const struct task *task, double now) {
    const struct picture *picture = task->picture;
    scheduler->task = *task;
    scheduler->order = order_choose(picture->columns, picture->rows);
    ledger_reset(&scheduler->ledger, picture->tiles);
    regions_clear(scheduler);
    for (uint32_t tile = 0; picture->done > 0 && tile < picture->tiles; tile++) {
        if (picture->makers[tile] != PICTURE_NO_MAKER) {
            ledger_deliver(&scheduler->ledger, order_place(&scheduler->order, tile));
        }
    }
    audit_clear(&scheduler->audit);
    rq_start(&scheduler->audit.work, task->scene, &task->job);
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        protocol_change_task(scheduler->workers[index], now);
    }
}

void scheduler_hold(struct scheduler *scheduler, bool held) {
    scheduler->held = held;
}

double scheduler_pace(const struct scheduler *scheduler) {
    return scheduler->pace;
}

/* Towards the end, a run is no more than the worker's share of what waits. */
static uint32_t run_length(const struct worker *worker) {
    const struct scheduler *scheduler = worker->scheduler;
    double pace = worker_pace(worker);
    if (pace == 0) {
        return 1;
    }
    double seconds = fmax(RUN_SECONDS, RUN_LATENCIES * worker->contact.latency);
    double share = scheduler->ledger.waiting * pace / fmax(scheduler->pace, pace);
    return (uint32_t)ceil(fmin(fmin(fmax(pace * seconds, SHORTEST_RUN), share), WIRE_MAX_RUN));
}

static bool may_hand_out(const struct scheduler *scheduler, double now) {
    return !scheduler->held && !audit_lags(&scheduler->audit, now);
}

void scheduler_dispatch(struct worker *worker, double now) {
    struct scheduler *scheduler = worker->scheduler;
    if (worker->contact.greeting_due) {
        protocol_hello(worker, now);
    } else if (scheduler->ledger.waiting > 0 && may_hand_out(scheduler, now)) {
        struct stretch places = worker_cache_bytes(worker) > 0
                                    ? regions_take(worker)
                                    : ledger_take(&scheduler->ledger, run_length(worker));
        protocol_run(worker, places, now);
    }
}

/* The longer that a worker has been of no use, the slower it is taken to be. Asking it again does
 * not count, or a board that loses every run would keep the last tiles for ever. */
static double seconds_a_tile(const struct worker *worker, double now) {
    double quiet = now - fmin(worker->contact.heard_at, worker->contact.progress_at);
    double pace = worker_pace(worker);
    return pace > 0 ? fmax(1 / pace, quiet) : fmax(0, quiet - NEWCOMER_SECONDS);
}

/* The worker that will be the last to finish its claim, or NULL. */
static struct worker *find_straggler(struct scheduler *scheduler, double now) {
    struct worker *straggler = NULL;
    double longest = 0;
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        struct worker *worker = scheduler->workers[index];
        struct stretch *claim = &worker->contact.run.claim;
        *claim = ledger_trim(&scheduler->ledger, *claim);
        double seconds = stretch_length(*claim) * seconds_a_tile(worker, now);
        if (seconds > longest) {
            longest = seconds;
            straggler = worker;
        }
    }
    return straggler;
}

/* The helper takes over as much of the claim's end as it will finish before the straggler gets
 * there. The straggler cannot be told, so whichever delivers a tile first has made it. */
static bool relieve(struct worker *straggler, struct worker *helper, double now) {
    struct stretch *claim = &straggler->contact.run.claim;
    double pace = worker_pace(helper);
    double theirs = seconds_a_tile(straggler, now);
    double ours = pace > 0 ? 1 / pace : NEWCOMER_SECONDS;
    double lead =
        (stretch_length(*claim) + 1) * theirs - helper->contact.latency - LEAST_GAIN_SECONDS;
    double count = fmin(floor(lead / (theirs + ours)), stretch_length(*claim));
    if (count < 1) {
        return false;
    }
    struct stretch taken = {claim->end - (uint32_t)count, claim->end};
    claim->end = taken.first;
    protocol_run(helper, taken, now);
    return true;
}

static void shorten_tail(struct scheduler *scheduler, double now) {
    struct worker *straggler = find_straggler(scheduler, now);
    for (size_t index = 0; straggler && index < scheduler->worker_count; index++) {
        struct worker *helper = scheduler->workers[index];
        if (helper->phase == PHASE_IDLE && relieve(straggler, helper, now)) {
            straggler = find_straggler(scheduler, now);
        }
    }
}

void scheduler_tick(struct scheduler *scheduler, double now) {
    double pace = 0;
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        struct worker *worker = scheduler->workers[index];
        protocol_tick(worker, now);
        pace += worker_is_at_work(worker, now) ? worker_pace(worker) : 0;
    }
    scheduler->pace = pace;
    if (scheduler->ledger.waiting == 0 && may_hand_out(scheduler, now)) {
        shorten_tail(scheduler, now);
    }
}

void scheduler_ask_stacks(struct scheduler *scheduler, double now) {
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        struct worker *worker = scheduler->workers[index];
        worker->contact.greeting_due = worker->contact.runs > 0;
        protocol_tick(worker, now);
    }
}

bool scheduler_awaits_stacks(const struct scheduler *scheduler) {
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        const struct worker *worker = scheduler->workers[index];
        if (worker->phase == PHASE_CALLED && worker->contact.greeting_due) {
            return true;
        }
    }
    return false;
}
