/* Replicas of boards and the real scheduler, in simulated time. */
#ifndef TESTS_QUILT_SIMULATOR_H
#define TESTS_QUILT_SIMULATOR_H

#include "host/schedule/scheduler.h"
#include "tests/quilt/replica.h"

struct node {
    struct replica replica;
    struct worker *worker;
    double now; /* of the simulator */
    bool plugged, refused, caught;
    enum refusal refusal;
    unsigned parts; /* of scenes, sent to it */
};

struct simulator {
    struct scheduler *scheduler;
    struct task task;
    struct node **nodes;
    size_t node_count;
    unsigned seed;
    double now, next_tick;
};

void simulator_open(struct simulator *simulator, double audit_percent, unsigned seed);
void simulator_close(struct simulator *simulator);

/* Starts an empty picture. */
void simulator_begin(struct simulator *simulator, const rq_scene *scene, uint16_t width,
                     uint16_t height);

struct node *simulator_add(struct simulator *simulator, struct traits traits);

/* Whether the picture became whole before this time. */
bool simulator_run(struct simulator *simulator, double until);

/* Whether every tile in the picture is what the core traces. */
bool simulator_is_true(const struct simulator *simulator);

/* The share of all the boards' time that went into tiles which the picture took. */
double simulator_busy_share(const struct simulator *simulator);

#endif
