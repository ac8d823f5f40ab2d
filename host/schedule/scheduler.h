/* The scheduler: turns the bytes of any number of unreliable boards into a picture.
 *
 * It owns no descriptor and reads no clock. Bytes and the time, in seconds, are passed in, and
 * bytes come out through a callback, so tests run it against the real firmware in virtual time. */
#ifndef HOST_SCHEDULE_SCHEDULER_H
#define HOST_SCHEDULE_SCHEDULER_H

#include "host/boards/fit.h"
#include "host/schedule/frames.h"
#include "host/schedule/ledger.h"
#include "host/schedule/retry.h"
#include "host/schedule/worker_state.h"
#include "host/store/picture.h"

#define SCHEDULER_TICK_SECONDS 0.02

struct scheduler;

/* One picture to draw. Scene and picture must last until the next task, or the scheduler's end. */
struct task {
    const rq_scene *scene;
    rq_job job;
    struct demand demand;
    struct picture *picture; /* the tiles that it has already are not drawn again */
};

enum refusal {
    REFUSED_FIRMWARE, /* it is of another release */
    REFUSED_CAPACITY, /* it lacks a feature, or its pools are too small */
    REFUSED_EXTRAS,   /* it lacks paging or a later feature, of which a greeting says nothing */
    REFUSED_SCENE,    /* it holds another scene or none, and has no room to take this one */
    REFUSED_UPLOAD,   /* it keeps finding the uploaded scene damaged */
    REFUSED_JOB,      /* it holds the scene, and yet turns the run down */
    REFUSED_FAULTS    /* its CPU keeps faulting */
};

/* What the worker has been asked last. */
enum phase {
    PHASE_GONE,
    PHASE_CALLED,
    PHASE_UPLOADING,
    PHASE_ADOPTING,
    PHASE_IDLE,
    PHASE_RUNNING,
    PHASE_REFUSED,
    PHASE_DROPPED
};

struct run {
    struct stretch due;   /* the places that the board has yet to send */
    struct stretch claim; /* those of them that no other worker has taken over */
    uint32_t seed;        /* of its tiles' checks */
    uint32_t wanted;      /* the offset of the latest page that it asked for */
    size_t bytes_due;
    uint8_t pulse_period;
    bool current;  /* false once the task has changed */
    bool begun;    /* a byte has arrived since */
    bool fruitful; /* a tile of it has arrived */
};

/* What is known of the board at the end of the line. It is forgotten when the line closes. */
struct contact {
    struct decoder decoder;
    struct retry retry;
    struct run run;
    bool greeted;
    bool greeting_begun; /* and not ended, so far */
    bool pulsed;         /* for an earlier host */
    bool greeting_due;   /* for a fresh high-water mark */
    bool audited;        /* a tile of this task has been */
    bool tried_flash;    /* it has been told to drop its upload */
    bool forgiven;       /* it gets one more upload, though too many have failed */
    uint32_t uploaded;   /* bytes of the scene that it has acknowledged */
    uint64_t off_beat;   /* see note_strays() */
    size_t stray_bytes;
    unsigned runs, failed_uploads, faults, barren_runs;
    double alarm;       /* when to call it, if it stays quiet */
    double forgive_at;  /* 0 for never */
    double heard_at;    /* the latest request or tile */
    double beat_at;     /* the latest request, tile or pulse */
    double progress_at; /* the latest sign that it is of use */
    double latency;     /* from a run's request to its first byte, which precedes any tracing */
    double longest_gap; /* between such beats, fading */
    double recent_tiles, recent_beats, recent_seconds; /* beats are the core's pulses */
};

/* Outside this folder, only read it. */
struct worker {
    struct scheduler *scheduler;
    void *owner;
    uint16_t maker;
    enum phase phase;
    struct contact contact;
    struct wire_greeting greeting; /* the latest */
    uint16_t stack_bytes;          /* the most that any greeting gave */
    struct stretch region;         /* of the curve, if it pages */
    uint64_t tiles, retries, pages;
    double busy_seconds;
};

/* None of these may call back into the scheduler, and none may be NULL. */
struct scheduler_events {
    void (*send)(struct worker *worker, const struct request_frame *frame);
    void (*heard)(struct worker *worker, const struct answer *answer);
    void (*refused)(struct worker *worker, enum refusal refusal);
    /* It lied about this tile. Its tiles are about to be taken back. */
    void (*caught)(struct worker *worker, uint32_t tile);
    /* The worker's tile has been put into the picture, or taken out. */
    void (*tile_changed)(struct worker *worker, uint32_t tile);
};

/* `seed` decides which tiles are audited, and the jitter of retries. */
struct scheduler *scheduler_new(const struct scheduler_events *events, double audit_percent,
                                uint32_t seed);
void scheduler_free(struct scheduler *scheduler);

/* Comes before any worker connects. */
void scheduler_begin(struct scheduler *scheduler, const struct task *task, double now);

/* While held, workers are greeted and given the scene, but no tiles. */
void scheduler_hold(struct scheduler *scheduler, bool held);

/* Call it every SCHEDULER_TICK_SECONDS or so. */
void scheduler_tick(struct scheduler *scheduler, double now);

/* Re-traces one pixel of the tiles that await their audit. False if there are none. While the core
 * is in RQ_PULSE, all may be called here but this, scheduler_begin() and scheduler_free(). */
bool scheduler_audit(struct scheduler *scheduler);

/* Re-traces a tile that is in the picture, under the same rule. If it is off by more than so many
 * levels, it is taken out to be drawn again, and the result is false. */
bool scheduler_confirm(struct scheduler *scheduler, uint32_t tile, int levels);

/* Tiles a second, of all that are at work. */
double scheduler_pace(const struct scheduler *scheduler);

/* Asks the workers for their high-water marks; the second tells whether an idle one owes it. */
void scheduler_ask_stacks(struct scheduler *scheduler, double now);
bool scheduler_awaits_stacks(const struct scheduler *scheduler);

/* The worker is the scheduler's, and starts with no line. */
struct worker *scheduler_add_worker(struct scheduler *scheduler, uint16_t maker, void *owner);

/* Its mark in the pictures of the tasks to come. */
void worker_set_maker(struct worker *worker, uint16_t maker);

void worker_connect(struct worker *worker, double now);

/* Calls anew with another token, so that no earlier answer counts: for a line whose rate changed.
 */
void worker_call_anew(struct worker *worker, double now);
void worker_disconnect(struct worker *worker);

/* At least one byte. */
void worker_receive(struct worker *worker, const uint8_t *bytes, size_t count, double now);

enum worker_state worker_state(const struct worker *worker, double now);
bool worker_is_at_work(const struct worker *worker, double now);

/* Whether it has not greeted yet, but seems to be finishing a run for an earlier host. */
bool worker_is_preoccupied(const struct worker *worker, double now);

/* Whether that is beyond doubt: it has sent a pulse, or more than a tile's bytes. */
bool worker_is_surely_preoccupied(const struct worker *worker, double now);

/* The share of its recent answers that were lost, or 0 unless its line is noisy. */
double worker_noise(const struct worker *worker, double now);

/* Whether its latest greeting named this scene, whole or paged. */
bool worker_holds(const struct worker *worker, const rq_scene *scene);

/* The bytes of pages that it holds, or 0 unless it pages the task's scene. */
uint32_t worker_cache_bytes(const struct worker *worker);

/* The share of its upload that it has acknowledged. */
double worker_uploaded(const struct worker *worker);

/* Tiles a second; 0 until measured. */
double worker_pace(const struct worker *worker);

/* A clause to follow the board's name: "holds another scene, and ...". Release with free(). */
char *worker_describe_refusal(const struct worker *worker, enum refusal refusal);

#endif
