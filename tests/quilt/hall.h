/* A hall of replicas and the real scheduler, in simulated time. */
#ifndef TESTS_QUILT_HALL_H
#define TESTS_QUILT_HALL_H

#include "host/schedule/crew.h"
#include "tests/quilt/replica.h"

struct seat {
    struct replica replica;
    struct worker *worker;
    double now; /* of the hall */
    bool plugged, refused, caught;
    enum refusal refusal;
    unsigned parts; /* of scenes, sent to it */
};

struct hall {
    struct crew *crew;
    struct task task;
    struct seat **seats;
    size_t seat_count;
    unsigned seed;
    double now, next_tick;
};

void hall_open(struct hall *hall, double audit_percent, unsigned seed);
void hall_close(struct hall *hall);

/* Starts an empty picture. */
void hall_begin(struct hall *hall, const rq_scene *scene, uint16_t width, uint16_t height);

struct seat *hall_seat(struct hall *hall, struct traits traits);

/* Whether the picture became whole before this time. */
bool hall_run(struct hall *hall, double until);

/* Whether every tile in the picture is what the core traces. */
bool hall_is_true(const struct hall *hall);

/* The share of all the boards' time that went into tiles which the picture took. */
double hall_busy_share(const struct hall *hall);

#endif
