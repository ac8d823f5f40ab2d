#include "tests/quilt/hall.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>

/* As often as USB asks an adapter for its bytes. */
#define STEP_SECONDS 0.001

static void on_send(struct worker *worker, const struct request_frame *frame) {
    struct seat *seat = worker->owner;
    seat->parts += frame->request.kind == WIRE_PART;
    replica_hear(&seat->replica, frame->bytes, frame->size, seat->now);
}

static void on_heard(struct worker *worker, const struct answer *answer) {
    (void)worker, (void)answer;
}

static void on_refused(struct worker *worker, enum refusal refusal) {
    struct seat *seat = worker->owner;
    seat->refused = true;
    seat->refusal = refusal;
}

static void on_caught(struct worker *worker, uint32_t tile) {
    (void)tile;
    ((struct seat *)worker->owner)->caught = true;
}

static void on_tile_changed(struct worker *worker, uint32_t tile) {
    (void)worker, (void)tile;
}

void hall_open(struct hall *hall, double audit_percent, unsigned seed) {
    const struct crew_events events = {on_send, on_heard, on_refused, on_caught, on_tile_changed};
    *hall = (struct hall){.crew = crew_new(&events, audit_percent, seed), .seed = seed};
}

void hall_close(struct hall *hall) {
    for (size_t index = 0; index < hall->seat_count; index++) {
        replica_free(&hall->seats[index]->replica);
        free(hall->seats[index]);
    }
    free(hall->seats);
    crew_free(hall->crew);
    picture_free(hall->task.picture);
}

void hall_begin(struct hall *hall, const rq_scene *scene, uint16_t width, uint16_t height) {
    picture_free(hall->task.picture);
    hall->task = (struct task){.scene = scene,
                               .job = {.width = width, .height = height, .samples = 1},
                               .demand = {scene->needs, scene->size},
                               .picture = picture_new(width, height)};
    crew_begin(hall->crew, &hall->task, hall->now);
}

struct seat *hall_seat(struct hall *hall, struct traits traits) {
    struct seat *seat = allocate(1, sizeof *seat);
    *APPEND(hall->seats, hall->seat_count) = seat;
    replica_start(&seat->replica, &traits, hall->seed * 7919 + (unsigned)hall->seat_count);
    seat->worker = crew_hire(hall->crew, (uint16_t)hall->seat_count, seat);
    return seat;
}

static void attend(struct seat *seat, double now) {
    const struct traits *traits = &seat->replica.traits;
    bool plugged = now >= traits->arrives && (traits->leaves == 0 || now < traits->leaves);
    seat->now = now;
    if (plugged && !seat->plugged) {
        worker_connect(seat->worker, now);
    } else if (!plugged && seat->plugged) {
        worker_disconnect(seat->worker);
    }
    seat->plugged = plugged;
    uint8_t bytes[4096];
    size_t count = plugged ? replica_speak(&seat->replica, bytes, sizeof bytes, now) : 0;
    if (count > 0) {
        worker_receive(seat->worker, bytes, count, now);
    }
}

bool hall_run(struct hall *hall, double until) {
    while (!picture_is_whole(hall->task.picture) && hall->now < until) {
        hall->now += STEP_SECONDS;
        for (size_t index = 0; index < hall->seat_count; index++) {
            attend(hall->seats[index], hall->now);
        }
        while (crew_audit(hall->crew)) {
        }
        if (hall->now >= hall->next_tick) {
            hall->next_tick = hall->now + CREW_TICK_SECONDS;
            crew_tick(hall->crew, hall->now);
        }
    }
    return picture_is_whole(hall->task.picture);
}

bool hall_is_true(const struct hall *hall) {
    static rq_workspace work;
    const struct picture *picture = hall->task.picture;
    bool same = rq_start(&work, hall->task.scene, &hall->task.job) == RQ_OK;
    for (uint32_t tile = 0; same && tile < picture->tiles; tile++) {
        rq_pixel truth[RQ_TILE_PIXELS];
        rq_render_tile(&work, (uint16_t)(tile % picture->columns),
                       (uint16_t)(tile / picture->columns), truth);
        same = picture->makers[tile] == PICTURE_NO_MAKER ||
               memcmp(truth, picture->pixels[tile], sizeof truth) == 0;
    }
    return same;
}

double hall_busy_share(const struct hall *hall) {
    double seconds = 0;
    for (size_t index = 0; index < hall->seat_count; index++) {
        const struct seat *seat = hall->seats[index];
        seconds += (double)seat->worker->tiles * traits_seconds_a_tile(&seat->replica.traits);
    }
    return seconds / (hall->now * (double)hall->seat_count);
}
