#include "host/base/memory.h"
#include "host/schedule/internal.h"
#include <stdlib.h>
#include <string.h>

/* A tile in the queue is not yet in the store, so boards pause when it waits longer than this. */
#define MOST_LAG_SECONDS 0.25

struct arrival {
    STAILQ_ENTRY(arrival) next;
    struct worker *worker;
    uint32_t tile;
    bool suspect; /* chosen for the audit */
    double time;
    rq_pixel pixels[RQ_TILE_PIXELS];
};

static void place_tile(struct worker *worker, uint32_t tile, const rq_pixel *pixels) {
    picture_put(worker->scheduler->task.picture, tile, pixels, worker->maker);
    worker->tiles++;
    worker->scheduler->events.tile_changed(worker, tile);
}

void audit_admit(struct worker *worker, uint32_t place, const rq_pixel *pixels, double now) {
    struct audit *audit = &worker->scheduler->audit;
    uint32_t tile = order_tile(&worker->scheduler->order, place);
    bool suspect = !worker->contact.audited || erand48(audit->random) < audit->share;
    worker->contact.audited = true;
    if (!suspect && STAILQ_EMPTY(&audit->queue)) {
        place_tile(worker, tile, pixels);
        return;
    }
    struct arrival *arrival = allocate(1, sizeof *arrival);
    *arrival = (struct arrival){.worker = worker, .tile = tile, .suspect = suspect, .time = now};
    memcpy(arrival->pixels, pixels, sizeof arrival->pixels);
    STAILQ_INSERT_TAIL(&audit->queue, arrival, next);
}

bool audit_lags(const struct audit *audit, double now) {
    const struct arrival *oldest = STAILQ_FIRST(&audit->queue);
    return oldest && now - oldest->time > MOST_LAG_SECONDS;
}

static void remove_first(struct audit *audit) {
    struct arrival *first = STAILQ_FIRST(&audit->queue);
    STAILQ_REMOVE_HEAD(&audit->queue, next);
    free(first);
    audit->pixels_checked = 0;
}

void audit_clear(struct audit *audit) {
    while (!STAILQ_EMPTY(&audit->queue)) {
        remove_first(audit);
    }
}

/* NULL if RQ_PULSE abandoned it. */
static const rq_pixel *trace(struct scheduler *scheduler, uint32_t tile, unsigned pixel) {
    static const rq_pixel black;
    uint32_t x = tile % scheduler->order.columns * RQ_TILE_SIDE + pixel % RQ_TILE_SIDE;
    uint32_t y = tile / scheduler->order.columns * RQ_TILE_SIDE + pixel / RQ_TILE_SIDE;
    bool inside = x < scheduler->task.job.width && y < scheduler->task.job.height;
    return inside ? rq_render_pixel(&scheduler->audit.work, (uint16_t)x, (uint16_t)y) : &black;
}

static void take_back(struct scheduler *scheduler, uint32_t tile) {
    picture_remove(scheduler->task.picture, tile);
    ledger_revoke(&scheduler->ledger, order_place(&scheduler->order, tile));
}

static bool is_within(const rq_pixel *one, const rq_pixel *other, int levels) {
    return abs(one->channel[0] - other->channel[0]) <= levels &&
           abs(one->channel[1] - other->channel[1]) <= levels &&
           abs(one->channel[2] - other->channel[2]) <= levels;
}

bool scheduler_confirm(struct scheduler *scheduler, uint32_t tile, int levels) {
    for (unsigned pixel = 0; pixel < RQ_TILE_PIXELS; pixel++) {
        const rq_pixel *truth = trace(scheduler, tile, pixel);
        if (!truth) {
            break;
        }
        if (!is_within(truth, &scheduler->task.picture->pixels[tile][pixel], levels)) {
            take_back(scheduler, tile);
            return false;
        }
    }
    return true;
}

static void drop(struct worker *liar, uint32_t wrong_tile) {
    struct scheduler *scheduler = liar->scheduler;
    struct picture *picture = scheduler->task.picture;
    protocol_enter(liar, PHASE_DROPPED);
    scheduler->events.caught(liar, wrong_tile);
    for (uint32_t tile = 0; tile < picture->tiles; tile++) {
        if (picture->makers[tile] == liar->maker) {
            take_back(scheduler, tile);
            liar->tiles -= liar->tiles > 0; /* some may be from an earlier run */
            scheduler->events.tile_changed(liar, tile);
        }
    }
}

bool scheduler_audit(struct scheduler *scheduler) {
    struct audit *audit = &scheduler->audit;
    const struct arrival *first = STAILQ_FIRST(&audit->queue);
    if (!first) {
        return false;
    }
    if (first->worker->phase == PHASE_DROPPED) {
        ledger_revoke(&scheduler->ledger, order_place(&scheduler->order, first->tile));
        remove_first(audit);
    } else if (!first->suspect || audit->pixels_checked == RQ_TILE_PIXELS) {
        place_tile(first->worker, first->tile, first->pixels);
        remove_first(audit);
    } else {
        const rq_pixel *truth = trace(scheduler, first->tile, audit->pixels_checked);
        if (truth && memcmp(truth, &first->pixels[audit->pixels_checked++], sizeof *truth) != 0) {
            drop(first->worker, first->tile);
        }
    }
    return true;
}
