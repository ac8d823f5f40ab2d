#include "host/broker/bridge.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

/* Far more than the longest run. Beyond it, bytes are lost as they are on a real line. */
#define MOST_WAITING_BYTES 65536

/* A line's first bytes after it was spoken to wait this many times less: a board that pages can do
 * nothing until they are answered. */
#define ANSWER_HASTE 5

static void on_flush(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    struct bridge *bridge = context;
    struct evbuffer *input = bufferevent_get_input(bridge->stream);
    size_t size = evbuffer_get_length(input);
    char *topic = format_text("%s/%s", bridge->path, bridge->set->outgoing);
    client_publish(bridge->set->client, topic, evbuffer_pullup(input, -1), size);
    evbuffer_drain(input, size);
    free(topic);
}

static void on_bytes(struct bufferevent *stream, void *context) {
    (void)stream;
    struct bridge *bridge = context;
    if (!evtimer_pending(bridge->flush, NULL)) {
        long wait = bridge->set->gather_microseconds / (bridge->spoken_to ? ANSWER_HASTE : 1);
        bridge->spoken_to = false;
        evtimer_add(bridge->flush, &(struct timeval){.tv_usec = wait});
    }
}

static void on_end(struct bufferevent *stream, short events, void *context) {
    (void)stream;
    (void)events;
    struct bridge *bridge = context;
    bridge->set->ended(bridge->set->context, bridge);
}

struct bridge *bridge_new(struct bridges *set, const char *path, int line, void *owner) {
    struct bridge *bridge = allocate(1, sizeof *bridge);
    *bridge = (struct bridge){
        .set = set,
        .path = format_text("%s", path),
        .line = line,
        .owner = owner,
        .stream = bufferevent_socket_new(set->base, line, 0),
        .flush = evtimer_new(set->base, on_flush, bridge),
    };
    bufferevent_setcb(bridge->stream, on_bytes, NULL, on_end, bridge);
    bufferevent_setwatermark(bridge->stream, EV_READ, 0, MOST_WAITING_BYTES);
    bufferevent_enable(bridge->stream, EV_READ);
    LIST_INSERT_HEAD(&set->list, bridge, siblings);
    return bridge;
}

void bridge_free(struct bridge *bridge) {
    LIST_REMOVE(bridge, siblings);
    bufferevent_disable(bridge->stream, EV_READ | EV_WRITE); /* freeing it takes effect later */
    bufferevent_free(bridge->stream);
    event_free(bridge->flush);
    free(bridge->path);
    free(bridge);
}

struct bridge *bridge_find(const struct bridges *set, const char *path, size_t length) {
    struct bridge *bridge = LIST_FIRST(&set->list);
    while (bridge && (strncmp(bridge->path, path, length) != 0 || bridge->path[length])) {
        bridge = LIST_NEXT(bridge, siblings);
    }
    return bridge;
}

bool bridges_deliver(struct bridges *set, const char *topic, const void *bytes, size_t size) {
    const char *last_word = path_name(topic);
    if (last_word == topic || strcmp(last_word, set->incoming) != 0) {
        return false;
    }
    struct bridge *bridge = bridge_find(set, topic, (size_t)(last_word - 1 - topic));
    if (bridge &&
        evbuffer_get_length(bufferevent_get_output(bridge->stream)) + size <= MOST_WAITING_BYTES) {
        bufferevent_write(bridge->stream, bytes, size);
        bridge->spoken_to = true;
    }
    return true;
}
