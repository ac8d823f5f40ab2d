#include "host/view/web/updates.h"

#include "host/base/memory.h"
#include "host/view/web/status.h"
#include <event2/keyvalq_struct.h>
#include <math.h>
#include <stdlib.h>

/* Holding each answer back paces the pages. */
#define HOLD_SECONDS 0.15

/* What has left may still be on its way, in buffers of up to 6 MB: allow for 8 Mbit/s. */
#define SLOW_BYTES_A_SECOND 1e6
#define MOST_BUFFERED_SECONDS 6.0

struct update {
    LIST_ENTRY(update) link;
    struct evhttp_request *request; /* NULL once it is answered, and its page is expected back */
    uint64_t since;
    uint64_t clock; /* the mosaic's when the answer began, or 0 */
    uint32_t next_cell;
    double asked_at;
    double arrives_at; /* the latest that what was sent should take */
};

json_t *updates_status(const struct updates *updates) {
    return updates->last_status ? json_copy(updates->last_status)
                                : status_describe(updates->render, NULL);
}

static void forget(struct update *update) {
    if (update->request) {
        evhttp_send_reply_end(update->request);
    }
    LIST_REMOVE(update, link);
    free(update);
}

static uint64_t requested_since(struct evhttp_request *request) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    struct evkeyvalq fields;
    evhttp_parse_query_str(query ? query : "", &fields);
    const char *text = evhttp_find_header(&fields, "since");
    uint64_t since = text ? strtoull(text, NULL, 10) : 0;
    evhttp_clear_headers(&fields);
    return since;
}

/* A page that comes back is known by the clock that it was told. */
void updates_add(struct updates *updates, struct evhttp_request *request, double now) {
    uint64_t since = requested_since(request);
    struct update *update;
    LIST_FOREACH(update, &updates->list, link) {
        if (!update->request && update->clock == since) {
            forget(update);
            break;
        }
    }
    if (since > updates->mosaic.clock) { /* from a run before the computer's time was set back */
        since = 0;
    }
    update = allocate(1, sizeof *update);
    *update =
        (struct update){.request = request, .since = since, .asked_at = now, .arrives_at = now};
    LIST_INSERT_HEAD(&updates->list, update, link);
}

static void begin_answer(struct updates *updates, struct update *update, struct evbuffer *part) {
    struct mosaic *mosaic = &updates->mosaic;
    update->clock = mosaic_tick(mosaic);
    json_t *status = updates_status(updates);
    json_object_update_new(
        status, json_pack("{sI sI sI sI}", "run", (json_int_t)mosaic->first_begun, "begun",
                          (json_int_t)mosaic->begun, "clock", (json_int_t)update->clock, "scale",
                          (json_int_t)mosaic->scale));
    http_begin(update->request, "application/octet-stream");
    http_add_json_line(part, status);
}

/* False at the answer's end. Cells of another frame than the status's are for the next answer. */
static bool send_part(struct updates *updates, struct update *update, double now) {
    struct evbuffer *part = evbuffer_new();
    if (!update->clock) {
        begin_answer(updates, update, part);
    }
    if (update->clock >= updates->mosaic.begun) {
        mosaic_write(&updates->mosaic, update->since, &update->next_cell, part, HTTP_PART_BYTES);
    }
    size_t size = evbuffer_get_length(part);
    update->arrives_at = fmax(update->arrives_at, now) + (double)size / SLOW_BYTES_A_SECOND;
    update->arrives_at = fmin(update->arrives_at, now + MOST_BUFFERED_SECONDS);
    http_send_part(update->request, part);
    return size > 0;
}

static bool is_overdue(const struct update *update, double now) {
    return now > update->arrives_at + HTTP_GRACE_SECONDS;
}

static bool advance(struct updates *updates, struct update *update, double now) {
    struct evhttp_request *request = update->request;
    if (request ? http_is_gone(request) : is_overdue(update, now)) {
        forget(update);
        return false;
    }
    if (!request || !http_is_drained(request) ||
        (!updates->last_status && now < update->asked_at + HOLD_SECONDS)) {
        return false;
    }
    if (!send_part(updates, update, now)) {
        evhttp_send_reply_end(request);
        update->request = NULL;
    }
    return true;
}

bool updates_advance(struct updates *updates, double now) {
    bool advanced = false;
    for (struct update *update = LIST_FIRST(&updates->list), *next; update; update = next) {
        next = LIST_NEXT(update, link);
        advanced |= advance(updates, update, now);
    }
    return advanced;
}

void updates_end(struct updates *updates, const char *ending) {
    updates->last_status = status_describe(updates->render, ending);
    updates->ended = mosaic_tick(&updates->mosaic);
}

bool updates_are_awaited(const struct updates *updates, double now) {
    const struct update *update;
    LIST_FOREACH(update, &updates->list, link) {
        if (update->since < updates->ended && !is_overdue(update, now)) {
            return true;
        }
    }
    return false;
}

/* An answer that is cut off must not look whole, so libevent is left to drop it. */
void updates_free(struct updates *updates) {
    for (struct update *update = LIST_FIRST(&updates->list), *next; update; update = next) {
        next = LIST_NEXT(update, link);
        if (update->request && !http_is_gone(update->request)) {
            update->request = NULL;
        }
        forget(update);
    }
    json_decref(updates->last_status);
    mosaic_free(&updates->mosaic);
}
