#include "tests/quilt/simulator.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>

/* As often as USB asks an adapter for its bytes. */
#define STEP_SECONDS 0.001

static void on_send(struct worker *worker, const struct request_frame *frame) {
    struct node *node = worker->owner;
    node->parts += frame->request.kind == WIRE_PART;
    replica_hear(&node->replica, frame->bytes, frame->size, node->now);
}

static void on_heard(struct worker *worker, const struct answer *answer) {
    (void)worker, (void)answer;
}

static void on_refused(struct worker *worker, enum refusal refusal) {
    struct node *node = worker->owner;
    node->refused = true;
    node->refusal = refusal;
}

static void on_caught(struct worker *worker, uint32_t tile) {
    (void)tile;
    ((struct node *)worker->owner)->caught = true;
}

static void on_tile_changed(struct worker *worker, uint32_t tile) {
    (void)worker, (void)tile;
}

void simulator_open(struct simulator *simulator, double audit_percent, unsigned seed) {
    const struct scheduler_events events = {on_send, on_heard, on_refused, on_caught,
                                            on_tile_changed};
    *simulator =
        (struct simulator){.scheduler = scheduler_new(&events, audit_percent, seed), .seed = seed};
}

void simulator_close(struct simulator *simulator) {
    for (size_t index = 0; index < simulator->node_count; index++) {
        replica_free(&simulator->nodes[index]->replica);
        free(simulator->nodes[index]);
    }
    free(simulator->nodes);
    scheduler_free(simulator->scheduler);
    picture_free(simulator->task.picture);
}

void simulator_begin(struct simulator *simulator, const rq_scene *scene, uint16_t width,
                     uint16_t height) {
    picture_free(simulator->task.picture);
    simulator->task = (struct task){.scene = scene,
                                    .job = {.width = width, .height = height, .samples = 1},
                                    .demand = demand_of(scene, capacity_of_scene(scene)),
                                    .picture = picture_new(width, height)};
    scheduler_begin(simulator->scheduler, &simulator->task, simulator->now);
}

struct node *simulator_add(struct simulator *simulator, struct traits traits) {
    struct node *node = allocate(1, sizeof *node);
    *APPEND(simulator->nodes, simulator->node_count) = node;
    replica_start(&node->replica, &traits,
                  simulator->seed * 7919 + (unsigned)simulator->node_count);
    node->worker =
        scheduler_add_worker(simulator->scheduler, (uint16_t)simulator->node_count, node);
    return node;
}

static void attend(struct node *node, double now) {
    const struct traits *traits = &node->replica.traits;
    bool plugged = now >= traits->arrives && (traits->leaves == 0 || now < traits->leaves);
    node->now = now;
    if (plugged && !node->plugged) {
        worker_connect(node->worker, now);
    } else if (!plugged && node->plugged) {
        worker_disconnect(node->worker);
    }
    node->plugged = plugged;
    uint8_t bytes[4096];
    size_t count = plugged ? replica_speak(&node->replica, bytes, sizeof bytes, now) : 0;
    if (count > 0) {
        worker_receive(node->worker, bytes, count, now);
    }
}

bool simulator_run(struct simulator *simulator, double until) {
    while (!picture_is_whole(simulator->task.picture) && simulator->now < until) {
        simulator->now += STEP_SECONDS;
        for (size_t index = 0; index < simulator->node_count; index++) {
            attend(simulator->nodes[index], simulator->now);
        }
        while (scheduler_audit(simulator->scheduler)) {
        }
        if (simulator->now >= simulator->next_tick) {
            simulator->next_tick = simulator->now + SCHEDULER_TICK_SECONDS;
            scheduler_tick(simulator->scheduler, simulator->now);
        }
    }
    return picture_is_whole(simulator->task.picture);
}

bool simulator_is_true(const struct simulator *simulator) {
    static rq_workspace work;
    const struct picture *picture = simulator->task.picture;
    bool same = rq_start(&work, simulator->task.scene, &simulator->task.job) == RQ_OK;
    for (uint32_t tile = 0; same && tile < picture->tiles; tile++) {
        rq_pixel truth[RQ_TILE_PIXELS];
        rq_render_tile(&work, (uint16_t)(tile % picture->columns),
                       (uint16_t)(tile / picture->columns), truth);
        same = picture->makers[tile] == PICTURE_NO_MAKER ||
               memcmp(truth, picture->pixels[tile], sizeof truth) == 0;
    }
    return same;
}

double simulator_busy_share(const struct simulator *simulator) {
    double seconds = 0;
    for (size_t index = 0; index < simulator->node_count; index++) {
        const struct node *node = simulator->nodes[index];
        seconds += (double)node->worker->tiles * traits_seconds_a_tile(&node->replica.traits);
    }
    return seconds / (simulator->now * (double)simulator->node_count);
}
