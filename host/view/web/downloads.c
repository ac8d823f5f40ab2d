#include "host/view/web/downloads.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <sys/param.h>

/* While slow clients hold more than this in older snapshots, newcomers get the latest again. */
#define MOST_HELD_BYTES (8U << 20)

struct snapshot {
    char *bytes;
    size_t size;
    bool finished, failed;
    unsigned holders;
};

struct download {
    LIST_ENTRY(download) link;
    struct evhttp_request *request;
    struct snapshot *snapshot; /* NULL while it waits for a fresh one */
    size_t sent;
    double heard_at; /* when it last showed life, or had reason not to */
};

static void release(struct downloads *downloads, struct snapshot *snapshot) {
    if (snapshot && --snapshot->holders == 0) {
        downloads->held_bytes -= snapshot->finished ? snapshot->size : 0;
        free(snapshot->bytes);
        free(snapshot);
    }
}

static void begin_snapshot(struct downloads *downloads) {
    release(downloads, downloads->latest);
    struct snapshot *snapshot = downloads->latest = allocate(1, sizeof *snapshot);
    snapshot->holders = 1;
    downloads->stream = open_memstream(&snapshot->bytes, &snapshot->size);
    downloads->changed = snapshot->finished = snapshot->failed = !downloads->stream;
    if (downloads->stream) {
        downloads->encoder = encoder_new(downloads->picture, ENCODING_PNG, downloads->stream);
    }
}

static void end_snapshot(struct downloads *downloads, bool failed) {
    struct snapshot *snapshot = downloads->latest;
    encoder_free(downloads->encoder);
    downloads->encoder = NULL;
    snapshot->failed = fclose(downloads->stream) != 0 || failed;
    snapshot->finished = true;
    downloads->held_bytes += snapshot->size;
    downloads->changed |= snapshot->failed;
}

static bool needs_snapshot(const struct downloads *downloads) {
    const struct snapshot *latest = downloads->latest;
    return !latest ||
           (downloads->changed && downloads->held_bytes - latest->size <= MOST_HELD_BYTES);
}

/* Those who asked while a snapshot was being made get a later one, which has all that they saw. */
static void assign_snapshot(struct downloads *downloads) {
    bool assigned = false;
    struct download *download;
    LIST_FOREACH(download, &downloads->list, link) {
        if (!download->snapshot) {
            if (!assigned && needs_snapshot(downloads)) {
                begin_snapshot(downloads);
            }
            assigned = true;
            download->snapshot = downloads->latest;
            download->snapshot->holders++;
        }
    }
}

void downloads_add(struct downloads *downloads, struct evhttp_request *request, double now) {
    struct download *download = allocate(1, sizeof *download);
    *download = (struct download){.request = request, .heard_at = now};
    LIST_INSERT_HEAD(&downloads->list, download, link);
}

static void forget(struct downloads *downloads, struct download *download) {
    release(downloads, download->snapshot);
    LIST_REMOVE(download, link);
    free(download);
}

static void send_part(struct download *download) {
    const struct snapshot *snapshot = download->snapshot;
    if (download->sent == 0) {
        char *length = format_text("%zu", snapshot->size);
        evhttp_add_header(evhttp_request_get_output_headers(download->request), "Content-Length",
                          length);
        free(length);
        http_begin(download->request, "image/png");
    }
    size_t size = MIN(snapshot->size - download->sent, HTTP_PART_BYTES);
    struct evbuffer *part = evbuffer_new();
    evbuffer_add(part, snapshot->bytes + download->sent, size);
    http_send_part(download->request, part);
    download->sent += size;
}

static bool advance(struct downloads *downloads, struct download *download, double now) {
    struct evhttp_request *request = download->request;
    const struct snapshot *snapshot = download->snapshot;
    bool gone = http_is_gone(request);
    if (!gone && !http_is_drained(request)) {
        return false;
    }
    download->heard_at = now;
    if (!gone && !(snapshot && snapshot->finished)) {
        return false;
    }
    if (!gone && snapshot->failed) {
        http_reply_text(request, HTTP_INTERNAL, "text/plain",
                        "The picture does not fit in memory.\n");
    } else if (!gone && download->sent < snapshot->size) {
        send_part(download);
        return true;
    } else {
        evhttp_send_reply_end(request);
    }
    forget(downloads, download);
    return true;
}

bool downloads_advance(struct downloads *downloads, double now) {
    if (!downloads->encoder) {
        assign_snapshot(downloads);
    }
    bool advanced = downloads->encoder != NULL;
    if (downloads->encoder) {
        struct error ignored;
        bool failed = !encoder_step(downloads->encoder, &ignored);
        if (failed || encoder_is_done(downloads->encoder)) {
            end_snapshot(downloads, failed);
        }
    }
    for (struct download *download = LIST_FIRST(&downloads->list), *next; download;
         download = next) {
        next = LIST_NEXT(download, link);
        advanced |= advance(downloads, download, now);
    }
    return advanced;
}

bool downloads_are_awaited(const struct downloads *downloads, double now) {
    const struct download *download;
    LIST_FOREACH(download, &downloads->list, link) {
        if (now < download->heard_at + HTTP_GRACE_SECONDS) {
            return true;
        }
    }
    return false;
}

/* libevent frees the requests that still have a connection. */
void downloads_free(struct downloads *downloads) {
    for (struct download *download = LIST_FIRST(&downloads->list), *next; download;
         download = next) {
        next = LIST_NEXT(download, link);
        if (http_is_gone(download->request)) {
            evhttp_send_reply_end(download->request);
        }
        forget(downloads, download);
    }
    if (downloads->encoder) {
        end_snapshot(downloads, true);
    }
    release(downloads, downloads->latest);
}
