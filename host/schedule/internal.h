/* What the scheduler's files share: scheduler.c shares out the work, protocol.c talks to one board,
 * and audit.c stands between an arriving tile and the picture. */
#ifndef HOST_SCHEDULE_INTERNAL_H
#define HOST_SCHEDULE_INTERNAL_H

#include "host/schedule/order.h"
#include "host/schedule/scheduler.h"
#include <sys/queue.h>

/* Tiles enter the picture in the order in which they arrive. So nothing that a board sends after a
 * lie is stored before that lie is found. */
struct audit {
    STAILQ_HEAD(, arrival) queue;
    unsigned pixels_checked; /* of the first in the queue */
    double share;            /* 0 to 1 */
    unsigned short random[3];
    rq_workspace work;
};

struct scheduler {
    struct scheduler_events events;
    struct task task;
    struct order order;
    struct ledger ledger;
    uint32_t *curve; /* see regions.c; NULL until a board pages */
    struct audit audit;
    struct worker **workers;
    size_t worker_count;
    unsigned short random[3]; /* for the jitter of retries */
    double pace;
    bool held;
};

/* Gives an idle worker places that wait, if there are any. */
void scheduler_dispatch(struct worker *worker, double now);

void protocol_hello(struct worker *worker, double now);
void protocol_run(struct worker *worker, struct stretch places, double now);
void protocol_tick(struct worker *worker, double now);
void protocol_change_task(struct worker *worker, double now);

/* Leaves what the worker was doing; what it had claimed waits again. */
void protocol_enter(struct worker *worker, enum phase phase);

/* Hands out the next place for a board that pages. Some place must be waiting. */
struct stretch regions_take(struct worker *worker);
void regions_clear(struct scheduler *scheduler);

void audit_admit(struct worker *worker, uint32_t place, const rq_pixel *pixels, double now);
bool audit_lags(const struct audit *audit, double now);
void audit_clear(struct audit *audit);

#endif
