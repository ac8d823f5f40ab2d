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

struct crew *crew_new(const struct crew_events *events, double audit_percent, uint32_t seed) {
    struct crew *crew = allocate(1, sizeof *crew);
    crew->events = *events;
    crew->audit.share = audit_percent / 100;
    crew->audit.random[1] = (unsigned short)seed;
    crew->audit.random[2] = (unsigned short)(seed >> 16);
    STAILQ_INIT(&crew->audit.queue);
    return crew;
}

void crew_free(struct crew *crew) {
    if (!crew) {
        return;
    }
    audit_clear(&crew->audit);
    ledger_free(&crew->ledger);
    for (size_t index = 0; index < crew->worker_count; index++) {
        free(crew->workers[index]);
    }
    free(crew->workers);
    free(crew);
}

struct worker *crew_hire(struct crew *crew, uint16_t maker, void *owner) {
    struct worker *worker = allocate(1, sizeof *worker);
    *worker = (struct worker){.crew = crew, .owner = owner, .maker = maker};
    *APPEND(crew->workers, crew->worker_count) = worker;
    return worker;
}

void crew_begin(struct crew *crew, const struct task *task, double now) {
    const struct picture *picture = task->picture;
    crew->task = *task;
    crew->order = order_choose(picture->columns, picture->rows);
    ledger_reset(&crew->ledger, picture->tiles);
    for (uint32_t tile = 0; picture->done > 0 && tile < picture->tiles; tile++) {
        if (picture->makers[tile] != PICTURE_NO_MAKER) {
            ledger_deliver(&crew->ledger, order_place(&crew->order, tile));
        }
    }
    audit_clear(&crew->audit);
    rq_start(&crew->audit.work, task->scene, &task->job);
    for (size_t index = 0; index < crew->worker_count; index++) {
        dialogue_change_task(crew->workers[index], now);
    }
}

void crew_hold(struct crew *crew, bool held) {
    crew->held = held;
}

double crew_pace(const struct crew *crew) {
    return crew->pace;
}

/* Towards the end, a run is no more than the worker's share of what waits. */
static uint32_t run_length(const struct worker *worker) {
    const struct crew *crew = worker->crew;
    double pace = worker_pace(worker);
    if (pace == 0) {
        return 1;
    }
    double seconds = fmax(RUN_SECONDS, RUN_LATENCIES * worker->contact.latency);
    double share = crew->ledger.waiting * pace / fmax(crew->pace, pace);
    return (uint32_t)ceil(fmin(fmin(fmax(pace * seconds, SHORTEST_RUN), share), WIRE_MAX_RUN));
}

static bool may_hand_out(const struct crew *crew, double now) {
    return !crew->held && !audit_lags(&crew->audit, now);
}

void crew_employ(struct worker *worker, double now) {
    struct crew *crew = worker->crew;
    if (worker->contact.greeting_due) {
        dialogue_call(worker, now);
    } else if (crew->ledger.waiting > 0 && may_hand_out(crew, now)) {
        dialogue_run(worker, ledger_take(&crew->ledger, run_length(worker)), now);
    }
}

/* The longer that a worker has been of no use, the slower it is taken to be. Asking it again does
 * not count, or a board that loses every run would keep the last tiles for ever. */
static double seconds_a_tile(const struct worker *worker, double now) {
    double quiet = now - fmin(worker->contact.heard_at, worker->contact.progress_at);
    double pace = worker_pace(worker);
    return pace > 0 ? fmax(1 / pace, quiet) : fmax(0, quiet - NEWCOMER_SECONDS);
}

static uint32_t length_of(struct stretch stretch) {
    return stretch.end - stretch.first;
}

/* The worker that will be the last to finish its claim, or NULL. */
static struct worker *find_straggler(struct crew *crew, double now) {
    struct worker *straggler = NULL;
    double longest = 0;
    for (size_t index = 0; index < crew->worker_count; index++) {
        struct worker *worker = crew->workers[index];
        struct stretch *claim = &worker->contact.run.claim;
        *claim = ledger_trim(&crew->ledger, *claim);
        double seconds = length_of(*claim) * seconds_a_tile(worker, now);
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
    double lead = (length_of(*claim) + 1) * theirs - helper->contact.latency - LEAST_GAIN_SECONDS;
    double count = fmin(floor(lead / (theirs + ours)), length_of(*claim));
    if (count < 1) {
        return false;
    }
    struct stretch taken = {claim->end - (uint32_t)count, claim->end};
    claim->end = taken.first;
    dialogue_run(helper, taken, now);
    return true;
}

static void shorten_tail(struct crew *crew, double now) {
    struct worker *straggler = find_straggler(crew, now);
    for (size_t index = 0; straggler && index < crew->worker_count; index++) {
        struct worker *helper = crew->workers[index];
        if (helper->phase == PHASE_IDLE && relieve(straggler, helper, now)) {
            straggler = find_straggler(crew, now);
        }
    }
}

void crew_tick(struct crew *crew, double now) {
    double pace = 0;
    for (size_t index = 0; index < crew->worker_count; index++) {
        struct worker *worker = crew->workers[index];
        dialogue_tick(worker, now);
        pace += worker_is_at_work(worker, now) ? worker_pace(worker) : 0;
    }
    crew->pace = pace;
    if (crew->ledger.waiting == 0 && may_hand_out(crew, now)) {
        shorten_tail(crew, now);
    }
}

void crew_call_roll(struct crew *crew, double now) {
    for (size_t index = 0; index < crew->worker_count; index++) {
        struct worker *worker = crew->workers[index];
        worker->contact.greeting_due = worker->contact.runs > 0;
        dialogue_tick(worker, now);
    }
}

bool crew_awaits_roll(const struct crew *crew) {
    for (size_t index = 0; index < crew->worker_count; index++) {
        const struct worker *worker = crew->workers[index];
        if (worker->phase == PHASE_CALLED && worker->contact.greeting_due) {
            return true;
        }
    }
    return false;
}
