#include "host/schedule/internal.h"
#include <math.h>

/* A board is silent once it has been of no use for this time, for a slow board's pixel with the
 * job's samples, and for so many of its longest recent gaps. Until a tile has given its pace,
 * it may be as slow as an Uno in the mountains. The samples matter for firmware without pulses. */
#define SILENT_SECONDS 2.0
#define SILENT_SECONDS_A_SAMPLE 0.02
#define UNKNOWN_SECONDS_A_SAMPLE 1.0
#define SILENT_GAPS 8

double worker_pace(const struct worker *worker) {
    const struct contact *contact = &worker->contact;
    return contact->recent_seconds > 0 ? contact->recent_tiles / contact->recent_seconds : 0;
}

static bool is_silent(const struct worker *worker, double now) {
    double sample = worker_pace(worker) > 0 ? SILENT_SECONDS_A_SAMPLE : UNKNOWN_SECONDS_A_SAMPLE;
    double pixel = SILENT_SECONDS + sample * worker->scheduler->task.job.samples;
    double patience = fmax(pixel, SILENT_GAPS * worker->contact.longest_gap);
    return now - worker->contact.progress_at > patience;
}

enum worker_state worker_state(const struct worker *worker, double now) {
    switch (worker->phase) {
    case PHASE_GONE:
        return WORKER_GONE;
    case PHASE_IDLE:
        return WORKER_IDLE;
    case PHASE_REFUSED:
        return WORKER_REFUSED;
    case PHASE_DROPPED:
        return WORKER_DROPPED;
    case PHASE_UPLOADING:
    case PHASE_ADOPTING:
        return is_silent(worker, now) ? WORKER_SILENT : WORKER_UPLOADING;
    default:
        if (!worker->contact.greeted) {
            return WORKER_CONNECTING;
        }
        return is_silent(worker, now) ? WORKER_SILENT : WORKER_WORKING;
    }
}

bool worker_is_at_work(const struct worker *worker, double now) {
    enum worker_state state = worker_state(worker, now);
    return state == WORKER_UPLOADING || state == WORKER_WORKING || state == WORKER_IDLE;
}

bool worker_is_preoccupied(const struct worker *worker, double now) {
    return worker_state(worker, now) == WORKER_CONNECTING &&
           (worker->contact.stray_bytes > 0 || worker->contact.pulsed) && !is_silent(worker, now);
}

bool worker_is_surely_preoccupied(const struct worker *worker, double now) {
    return worker_is_preoccupied(worker, now) &&
           (worker->contact.pulsed || worker->contact.stray_bytes > TILE_ANSWER_BYTES);
}

double worker_noise(const struct worker *worker, double now) {
    bool listened_to = worker->phase != PHASE_GONE && worker->phase != PHASE_DROPPED;
    return listened_to ? retry_noise(&worker->contact.retry, now) : 0;
}

const char *worker_state_name(enum worker_state state) {
    static const char *const names[] = {
        [WORKER_CONNECTING] = "connecting", [WORKER_UPLOADING] = "uploading",
        [WORKER_WORKING] = "working",       [WORKER_IDLE] = "idle",
        [WORKER_SILENT] = "silent",         [WORKER_GONE] = "gone",
        [WORKER_REFUSED] = "refused",       [WORKER_DROPPED] = "dropped",
    };
    return names[state];
}
