/* The conversation with one board. It has a single way to recover: when the board is quiet for too
 * long, call it with the token of the last request. A busy board misses the call or answers it
 * later, so calling early does no harm, and a greeting with that token proves the request over. */
#include "core/scene/check.h"
#include "host/base/memory.h"
#include "host/schedule/internal.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* About as many as a dear pixel should send. Until a board's pace is known, it is taken for an Uno.
 */
#define PULSES_A_SECOND 10
#define FIRST_PULSE_PERIOD 4

/* What is left of the measurements of pace and gaps after each request. */
#define FADING 0.8

/* Any byte keeps a Mega's bootloader listening for 9 seconds more, so hellos alone would hold it
 * for ever. One of so many vain calls in a row sends it away instead. */
#define CALLS_A_DISMISSAL 4

#define RUNS_BETWEEN_GREETINGS 64
#define MOST_FAILED_UPLOADS 3
#define MOST_FAULTS 5

void protocol_enter(struct worker *worker, enum phase phase) {
    struct run *run = &worker->contact.run;
    ledger_release(&worker->scheduler->ledger, run->claim);
    run->claim = (struct stretch){0, 0};
    worker->phase = phase;
}

/* Requests */

/* Whether the board may be tracing tiles that nobody wants. */
static bool may_be_astray(const struct worker *worker) {
    return !worker->contact.greeted ||
           (worker->phase == PHASE_RUNNING && !worker->contact.run.current);
}

/* A cancel goes first, since a UART that nobody reads keeps the first byte. */
static void send_hello(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    struct request_frame frame = {.request = {.kind = WIRE_HELLO, .token = contact->decoder.token}};
    frame_encode(&frame, NULL, 0);
    if (contact->retry.calls % CALLS_A_DISMISSAL == CALLS_A_DISMISSAL - 1) {
        frame = frame_dismissal();
    }
    if (may_be_astray(worker)) {
        memmove(frame.bytes + 1, frame.bytes, frame.size++);
        frame.bytes[0] = WIRE_CANCEL;
    }
    retry_note_call(&contact->retry, erand48(worker->scheduler->random), now);
    contact->alarm = now + retry_call_seconds(&contact->retry);
    worker->scheduler->events.send(worker, &frame);
}

static void expect_more(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    if (!may_be_astray(worker)) {
        contact->alarm = now + retry_answer_seconds(&contact->retry, contact->longest_gap);
    }
}

static uint8_t next_token(struct worker *worker) {
    struct contact *contact = &worker->contact;
    retry_note_request(&contact->retry, erand48(worker->scheduler->random));
    contact->decoder.token = frame_next_token(contact->decoder.token);
    return contact->decoder.token;
}

/* Gives the request's check. */
static uint32_t send_request(struct worker *worker, struct wire_request request, const void *body,
                             size_t body_size, double now) {
    struct contact *contact = &worker->contact;
    struct request_frame frame = {.request = request};
    frame.request.token = next_token(worker);
    frame_encode(&frame, body, body_size);
    contact->heard_at = contact->beat_at = now;
    contact->longest_gap = fmax(contact->longest_gap * FADING, contact->latency);
    contact->alarm = now + retry_answer_seconds(&contact->retry, contact->longest_gap);
    worker->scheduler->events.send(worker, &frame);
    return frame.request.check;
}

void protocol_hello(struct worker *worker, double now) {
    protocol_enter(worker, PHASE_CALLED);
    next_token(worker);
    send_hello(worker, now);
}

static uint8_t choose_pulse_period(const struct contact *contact) {
    if (contact->recent_seconds == 0) {
        return FIRST_PULSE_PERIOD;
    }
    double period = ceil(contact->recent_beats / contact->recent_seconds / PULSES_A_SECOND);
    return (uint8_t)fmin(fmax(period, 1), UINT8_MAX);
}

void protocol_run(struct worker *worker, struct stretch places, double now) {
    const struct scheduler *scheduler = worker->scheduler;
    struct contact *contact = &worker->contact;
    struct wire_request request = {.kind = WIRE_CODED_RUN,
                                   .count = (uint8_t)(places.end - places.first),
                                   .pulse_period = choose_pulse_period(contact),
                                   .walk = order_walk(&scheduler->order, places.first)};
    uint32_t check = send_request(worker, request, &scheduler->task.job, sizeof(rq_job), now);
    worker->phase = PHASE_RUNNING;
    contact->run = (struct run){.due = places,
                                .claim = places,
                                .seed = check ^ scheduler->task.scene->identity,
                                .bytes_due = request.count * TILE_ANSWER_BYTES,
                                .pulse_period = request.pulse_period,
                                .current = true};
    contact->recent_tiles *= FADING;
    contact->recent_beats *= FADING;
    contact->recent_seconds *= FADING;
    contact->greeting_due = contact->runs++ % RUNS_BETWEEN_GREETINGS == 0;
}

/* What the board will find, once rq_page_scene() has cut the scene short. */
static uint32_t resident_check(const rq_scene *scene, uint32_t size) {
    rq_scene *resident = memcpy(allocate(size, 1), scene, size);
    resident->size = size;
    uint32_t check = rq_identity_of(resident);
    free(resident);
    return check;
}

static void send_adopt(struct worker *worker, uint32_t size, double now) {
    const rq_scene *scene = worker->scheduler->task.scene;
    struct wire_request request = {.kind = WIRE_ADOPT, .size = size};
    if (size > 0 && size < scene->size) {
        request.count = 1;
        request.resident_check = resident_check(scene, size);
    }
    protocol_enter(worker, PHASE_ADOPTING);
    send_request(worker, request, NULL, 0, now);
}

static uint32_t upload_size(const struct worker *worker) {
    const struct demand *demand = &worker->scheduler->task.demand;
    return demand->bytes > worker->greeting.pool_bytes ? demand->resident_bytes : demand->bytes;
}

double worker_uploaded(const struct worker *worker) {
    return (double)worker->contact.uploaded / upload_size(worker);
}

static uint8_t part_size(const struct worker *worker) {
    return (uint8_t)MIN(upload_size(worker) - worker->contact.uploaded, WIRE_MAX_PART);
}

static void continue_upload(struct worker *worker, double now) {
    const rq_scene *scene = worker->scheduler->task.scene;
    struct wire_request part = {
        .kind = WIRE_PART, .count = part_size(worker), .offset = worker->contact.uploaded};
    if (part.count == 0) {
        send_adopt(worker, upload_size(worker), now);
        return;
    }
    protocol_enter(worker, PHASE_UPLOADING);
    send_request(worker, part, (const uint8_t *)scene + part.offset, part.count, now);
}

static void rest(struct worker *worker, double now) {
    protocol_enter(worker, PHASE_IDLE);
    scheduler_dispatch(worker, now);
}

/* Greetings */

static void refuse(struct worker *worker, enum refusal refusal) {
    protocol_enter(worker, PHASE_REFUSED);
    worker->scheduler->events.refused(worker, refusal);
}

static bool is_this_release(const struct wire_firmware *firmware) {
    return firmware->wire_version == WIRE_VERSION && firmware->scene_version == RQ_SCENE_VERSION &&
           firmware->picture_version == RQ_PICTURE_VERSION;
}

bool worker_holds(const struct worker *worker, const rq_scene *scene) {
    rq_scene head = worker->greeting.scene;
    if (head.size == ((const rq_header *)scene)->bulk) {
        head.size = scene->size;
    }
    return memcmp(&head, scene, sizeof head) == 0;
}

static bool holds_scene(const struct worker *worker) {
    return worker_holds(worker, worker->scheduler->task.scene);
}

uint32_t worker_cache_bytes(const struct worker *worker) {
    const struct task *task = &worker->scheduler->task;
    bool pages = holds_scene(worker) && worker->greeting.scene.size < task->scene->size;
    return pages ? fit_cache_bytes(worker->greeting.pool_bytes, &task->demand) : 0;
}

static void provide_scene(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    uint32_t pool_bytes = worker->greeting.pool_bytes;
    bool holds_whole = pool_bytes >= worker->scheduler->task.scene->size;
    if (contact->failed_uploads >= MOST_FAILED_UPLOADS && !contact->forgiven) {
        /* Another host may be uploading too, so try again, ever later and out of step. */
        contact->forgive_at = now + ldexp(0.5 + erand48(worker->scheduler->random),
                                          (int)(contact->failed_uploads - MOST_FAILED_UPLOADS));
        refuse(worker, REFUSED_UPLOAD);
    } else if (!holds_whole && pool_bytes > 0 && !contact->tried_flash) {
        /* An earlier upload may be hiding this very scene in its flash. */
        send_adopt(worker, 0, now);
    } else if (holds_whole || fit_cache_bytes(pool_bytes, &worker->scheduler->task.demand) > 0) {
        continue_upload(worker, now);
    } else {
        refuse(worker, REFUSED_SCENE);
    }
}

/* Decides from its latest greeting what a board that is listening does next. */
static void direct(struct worker *worker, bool turned_down, double now) {
    const struct task *task = &worker->scheduler->task;
    const struct wire_greeting *greeting = &worker->greeting;
    struct capacity has = capacity_of_greeting(&greeting->firmware.capacity);
    struct error shortfall;
    if (!is_this_release(&greeting->firmware)) {
        refuse(worker, REFUSED_FIRMWARE);
    } else if (!fit_check(&has, UINT32_MAX, &task->demand, &shortfall)) {
        refuse(worker, REFUSED_CAPACITY);
    } else if (worker->contact.faults >= MOST_FAULTS) {
        refuse(worker, REFUSED_FAULTS);
    } else if (worker->phase == PHASE_ADOPTING && greeting->status == RQ_TOO_RICH) {
        refuse(worker, REFUSED_EXTRAS);
    } else if (!holds_scene(worker)) {
        provide_scene(worker, now);
    } else if (turned_down) {
        refuse(worker, REFUSED_JOB);
    } else {
        worker->contact.uploaded = worker->contact.failed_uploads = 0;
        rest(worker, now);
    }
}

static void count_unsent_tiles(struct worker *worker) {
    struct contact *contact = &worker->contact;
    if (worker->phase == PHASE_RUNNING && contact->run.current) {
        worker->retries += contact->run.due.end - contact->run.due.first;
        contact->barren_runs += !contact->run.fruitful;
    }
}

/* The request in hand is over, and this greeting is all that came of it. */
static void conclude(struct worker *worker, rq_status status, double now) {
    struct contact *contact = &worker->contact;
    count_unsent_tiles(worker);
    if (worker->phase == PHASE_UPLOADING) {
        worker->retries++;
    }
    if (status == RQ_OK && worker->phase != PHASE_ADOPTING) {
        bool lost = worker->phase != PHASE_CALLED && !may_be_astray(worker);
        if (lost && !contact->retry.backed_off) {
            retry_note_loss(&contact->retry, now);
        }
        retry_note_greeting(&contact->retry, now);
    }
    bool adopted_another = worker->phase == PHASE_ADOPTING && !holds_scene(worker);
    if (adopted_another || (status != RQ_OK && worker->phase != PHASE_RUNNING)) {
        bool was_uploading = worker->phase == PHASE_UPLOADING || contact->uploaded > 0;
        contact->failed_uploads += was_uploading;
        contact->forgiven = false;
        contact->tried_flash = !was_uploading;
        contact->uploaded = 0;
    }
    if (!contact->greeted) {
        contact->greeted = true;
        contact->progress_at = now;
    }
    contact->greeting_due = false;
    direct(worker, status != RQ_OK && worker->phase == PHASE_RUNNING && contact->run.current, now);
}

static bool awaits_answer(const struct worker *worker) {
    return worker->phase == PHASE_CALLED || worker->phase == PHASE_UPLOADING ||
           worker->phase == PHASE_ADOPTING || worker->phase == PHASE_RUNNING;
}

static void take_greeting(struct worker *worker, const struct wire_greeting *greeting, double now) {
    worker->greeting = *greeting;
    worker->contact.greeting_begun = false;
    worker->stack_bytes = MAX(worker->stack_bytes, greeting->stack_bytes);
    if (greeting->token == 0) {
        /* It has restarted, or is another board. An earlier call may still be on its way, so wait
         * for a new answer. */
        count_unsent_tiles(worker);
        worker->contact.uploaded = 0;
        worker->contact.audited = false;
        protocol_hello(worker, now);
    } else if (greeting->token == worker->contact.decoder.token && awaits_answer(worker)) {
        conclude(worker, greeting->status, now);
    } else {
        retry_back_off(&worker->contact.retry);
    }
}

/* Tiles, wants, receipts and pulses */

static void note_beat(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    contact->longest_gap = fmax(contact->longest_gap, now - contact->beat_at);
    contact->beat_at = contact->progress_at = now;
    expect_more(worker, now);
}

static void note_progress(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    note_beat(worker, now);
    retry_note_arrival(&contact->retry);
    contact->heard_at = now;
    contact->faults = contact->barren_runs = 0;
}

static void take_tile(struct worker *worker, const struct wire_tile *tile, double now) {
    struct contact *contact = &worker->contact;
    struct run *run = &contact->run;
    struct ledger *ledger = &worker->scheduler->ledger;
    if (worker->phase != PHASE_RUNNING || tile->left >= run->due.end - run->due.first) {
        return;
    }
    uint32_t place = run->due.end - 1 - tile->left;
    uint32_t lost = place - run->due.first;
    worker->retries += lost;
    for (uint32_t count = 0; count < lost; count++) {
        retry_note_loss(&contact->retry, now);
    }
    worker->busy_seconds += now - contact->heard_at;
    contact->recent_seconds += now - contact->heard_at;
    contact->recent_tiles += lost + 1;
    note_progress(worker, now);

    if (run->current && ledger_deliver(ledger, place)) {
        audit_admit(worker, place, tile->pixels, now);
    }
    struct stretch passed = {run->claim.first,
                             MIN(MAX(place + 1, run->claim.first), run->claim.end)};
    ledger_release(ledger, passed);
    run->claim.first = passed.end;
    run->due.first = place + 1;
    run->fruitful = true;

    if (tile->left == 0 && run->current) {
        rest(worker, now);
    } else if (tile->left == 0) {
        protocol_hello(worker, now);
    }
}

/* A want that took a call to draw out says nothing of the board's pauses, and one that it repeats
 * is no progress. */
static void take_want(struct worker *worker, uint32_t offset, double now) {
    struct contact *contact = &worker->contact;
    const rq_scene *scene = worker->scheduler->task.scene;
    if (worker->phase != PHASE_RUNNING || !contact->run.current ||
        offset > scene->size - RQ_PAGE_BYTES) {
        return;
    }
    if (contact->retry.calls > 0) {
        contact->beat_at = now;
    }
    retry_note_request(&contact->retry, erand48(worker->scheduler->random));
    if (offset == contact->run.wanted) {
        worker->retries++;
        retry_note_loss(&contact->retry, now);
        expect_more(worker, now);
    } else {
        retry_note_arrival(&contact->retry);
        note_beat(worker, now);
    }
    contact->run.wanted = offset;
    contact->run.bytes_due += WANT_ANSWER_BYTES;
    worker->pages++;
    struct request_frame frame = frame_page(scene, offset, contact->run.seed);
    worker->scheduler->events.send(worker, &frame);
}

static void take_receipt(struct worker *worker, uint8_t token, double now) {
    if (worker->phase == PHASE_UPLOADING && token == worker->contact.decoder.token) {
        note_progress(worker, now);
        worker->contact.uploaded += part_size(worker);
        continue_upload(worker, now);
    }
}

static void take_pulse(struct worker *worker, uint8_t token, double now) {
    struct contact *contact = &worker->contact;
    if (!contact->greeted) {
        contact->pulsed = true;
        contact->off_beat = contact->stray_bytes = 0;
        contact->progress_at = now;
    } else if (worker->phase == PHASE_RUNNING && token == contact->decoder.token) {
        contact->run.bytes_due += WIRE_PULSE_BYTES;
        contact->recent_beats += contact->run.pulse_period;
        note_beat(worker, now);
    }
}

static void take_answer(struct worker *worker, const struct answer *answer, double now) {
    worker->scheduler->events.heard(worker, answer);
    if (answer->kind == WIRE_TILE) {
        take_tile(worker, &answer->tile, now);
    } else if (answer->kind == WIRE_GREETING) {
        take_greeting(worker, &answer->greeting, now);
    } else if (answer->kind == WIRE_WANT) {
        take_want(worker, answer->offset, now);
    } else if (answer->kind == WIRE_RECEIPT) {
        take_receipt(worker, answer->token, now);
    } else if (answer->kind == WIRE_PULSE) {
        take_pulse(worker, answer->token, now);
    } else {
        worker->contact.faults++;
    }
}

/* A slow board streams a hard tile pixel by pixel, so mere bytes are a sign of life, as long as
 * they are no more than were asked for and have led to tiles before. */
static void note_bytes(struct worker *worker, const uint8_t *bytes, size_t count, double now) {
    struct contact *contact = &worker->contact;
    if (worker->phase == PHASE_RUNNING && contact->run.bytes_due > 0) {
        if (!contact->run.begun && (bytes[0] == WIRE_TILE || frame_is_coded_tile(bytes[0]))) {
            contact->latency = now - contact->heard_at;
        }
        contact->run.begun = true;
        contact->run.bytes_due -= MIN(count, contact->run.bytes_due);
        contact->progress_at = contact->barren_runs == 0 ? now : contact->progress_at;
        expect_more(worker, now);
    }
}

/* The tiles that a board still owes an earlier host cannot be checked, but they keep a beat: the
 * kind's byte recurs at a tile's length. Each other byte rules out one place for that beat. */
static void note_strays(struct contact *contact, const uint8_t *bytes, size_t count, double now) {
    for (size_t at = 0; at < count; at++, contact->stray_bytes++) {
        contact->off_beat |= (uint64_t)(bytes[at] != WIRE_TILE)
                             << contact->stray_bytes % TILE_ANSWER_BYTES;
    }
    if (contact->off_beat != (UINT64_C(1) << TILE_ANSWER_BYTES) - 1 &&
        contact->stray_bytes <= WIRE_MAX_RUN * TILE_ANSWER_BYTES) {
        contact->progress_at = now;
    }
}

void worker_receive(struct worker *worker, const uint8_t *bytes, size_t count, double now) {
    struct contact *contact = &worker->contact;
    if (worker->phase == PHASE_GONE || worker->phase == PHASE_DROPPED) {
        return;
    }
    if (!contact->greeted) {
        note_strays(contact, bytes, count, now);
    }
    note_bytes(worker, bytes, count, now);
    for (size_t at = 0; at < count; at++) {
        struct answer answer;
        if (decoder_take(&contact->decoder, bytes[at], contact->run.seed, &answer)) {
            take_answer(worker, &answer, now);
        } else if (decoder_is_at_greeting(&contact->decoder)) {
            if (contact->greeting_begun) {
                retry_note_loss(&contact->retry, now);
            }
            contact->greeting_begun = true;
        }
    }
}

/* Comings and goings */

void worker_connect(struct worker *worker, double now) {
    if (worker->phase != PHASE_DROPPED) {
        worker_disconnect(worker);
        worker->contact = (struct contact){.decoder.token = worker->contact.decoder.token};
        protocol_hello(worker, now);
    }
}

void worker_call_anew(struct worker *worker, double now) {
    worker->contact.off_beat = worker->contact.stray_bytes = 0;
    protocol_hello(worker, now);
}

void worker_disconnect(struct worker *worker) {
    if (worker->phase != PHASE_DROPPED) {
        count_unsent_tiles(worker);
        protocol_enter(worker, PHASE_GONE);
    }
}

void protocol_tick(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    if (worker->phase == PHASE_IDLE) {
        contact->progress_at = now;
        scheduler_dispatch(worker, now);
    } else if (awaits_answer(worker) && now >= contact->alarm) {
        send_hello(worker, now);
    } else if (worker->phase == PHASE_REFUSED && contact->forgive_at > 0 &&
               now >= contact->forgive_at) {
        contact->forgive_at = 0;
        contact->forgiven = true;
        protocol_hello(worker, now);
    }
}

void protocol_change_task(struct worker *worker, double now) {
    struct contact *contact = &worker->contact;
    contact->run.claim = (struct stretch){0, 0};
    contact->run.current = contact->audited = contact->tried_flash = false;
    contact->uploaded = contact->failed_uploads = 0;
    contact->progress_at = now;
    if (worker->phase == PHASE_RUNNING) {
        send_hello(worker, now);
    } else if (worker->phase != PHASE_GONE && worker->phase != PHASE_DROPPED) {
        protocol_hello(worker, now);
    }
}
