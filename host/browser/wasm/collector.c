/* Collects a picture from boards: joins the scheduler to the page's ports, as host/render/lines.c
 * does to descriptors. The page calls worker_connect(), worker_receive() and worker_disconnect().
 */
#include "host/base/memory.h"
#include "host/browser/wasm/boundary.h"
#include "host/schedule/scheduler.h"
#include "host/view/phrases.h"
#include <stdlib.h>
#include <string.h>

void IMPORTED(page_send)(uint16_t maker, const uint8_t *bytes, size_t count);
void IMPORTED(page_greeted)(uint16_t maker, const char *board, uint32_t features);
void IMPORTED(page_refused)(uint16_t maker, const char *cause);
void IMPORTED(page_paint)(const struct mosaic_cell *cell);

static struct scheduler *scheduler;
static struct task task;

static void send_frame(struct worker *worker, const struct request_frame *frame) {
    page_send(worker->maker, frame->bytes, frame->size);
}

static void note_answer(struct worker *worker, const struct answer *answer) {
    if (answer->kind == WIRE_GREETING) {
        const struct wire_firmware *firmware = &answer->greeting.firmware;
        char board[WIRE_NAME_BYTES + 1] = "";
        memcpy(board, firmware->board, WIRE_NAME_BYTES);
        page_greeted(worker->maker, board, firmware->capacity.features);
    }
}

static void note_refusal(struct worker *worker, enum refusal refusal) {
    char *cause = worker_describe_refusal(worker, refusal);
    page_refused(worker->maker, cause);
    free(cause);
}

/* The worker's state tells the page. */
static void note_lie(struct worker *worker, uint32_t tile) {
    (void)worker, (void)tile;
}

static void note_tile(struct worker *worker, uint32_t tile) {
    (void)worker;
    const struct picture *picture = task.picture;
    struct mosaic_cell cell =
        cell_of(tile, picture->columns, picture->pixels[tile], picture->makers[tile]);
    page_paint(&cell);
}

void EXPORTED(collector_open)(uint32_t seed) {
    static const struct scheduler_events events = {.send = send_frame,
                                                   .heard = note_answer,
                                                   .refused = note_refusal,
                                                   .caught = note_lie,
                                                   .tile_changed = note_tile};
    scheduler = scheduler_new(&events, RENDER_DEFAULT_AUDIT, seed);
}

/* Starts on an empty picture, with the workers that there are. */
void EXPORTED(collector_begin)(const rq_scene *scene, const rq_job *job, double now) {
    struct picture *earlier = task.picture;
    task = (struct task){.scene = scene,
                         .job = *job,
                         .demand = demand_of(scene, capacity_of_job(scene, job)),
                         .picture = picture_new(job->width, job->height)};
    scheduler_begin(scheduler, &task, now);
    picture_free(earlier);
}

struct worker *EXPORTED(collector_add)(uint16_t maker) {
    return scheduler_add_worker(scheduler, maker, NULL);
}

void EXPORTED(collector_tick)(double now) {
    scheduler_tick(scheduler, now);
}

bool EXPORTED(collector_audit)(void) {
    return scheduler_audit(scheduler);
}

uint32_t EXPORTED(collector_done)(void) {
    return task.picture->done;
}

/* As JSON, with none but the tool's own words in it. Release with free(). */
char *EXPORTED(collector_describe)(const struct worker *worker, double now) {
    struct worker_status status = {.state = worker_state(worker, now),
                                   .pace = worker_pace(worker),
                                   .uploaded = worker_uploaded(worker)};
    return format_text(
        "{\"state\": \"%s\", \"activity\": \"%s\", \"tiles\": %u, \"retries\": %llu, "
        "\"pace\": %g, \"stack_bytes\": %u, \"noise\": %g, \"at_work\": %d}",
        worker_state_name(status.state), phrase_activity(&status).text,
        task.picture->made[worker->maker], worker->retries, status.pace, worker->stack_bytes,
        worker_noise(worker, now), worker_is_at_work(worker, now));
}
