/* Joins lines to topics: what a line gives is published, and what arrives is written to it. A
 * station bridges its boards, and a render a socket pair for each of them. */
#ifndef HOST_BROKER_BRIDGE_H
#define HOST_BROKER_BRIDGE_H

#include "host/broker/client.h"
#include <sys/queue.h>

struct bridge {
    LIST_ENTRY(bridge) siblings;
    struct bridges *set;
    char *path; /* STATION/LINE */
    int line;
    void *owner;
    struct bufferevent *stream;
    struct event *flush;
    bool spoken_to; /* since its last bytes */
};

struct bridges {
    LIST_HEAD(, bridge) list;
    struct event_base *base;
    struct client *client;
    const char *outgoing, *incoming; /* the last word of their topics */
    long gather_microseconds;        /* how long bytes wait for more, to share a message */
    void *context;
    /* The line has ended or failed. */
    void (*ended)(void *context, struct bridge *bridge);
};

/* The line must be non-blocking, and stays the caller's to close after bridge_free(). */
struct bridge *bridge_new(struct bridges *set, const char *path, int line, void *owner);
void bridge_free(struct bridge *bridge);

struct bridge *bridge_find(const struct bridges *set, const char *path, size_t length);

/* Passes a message to its line. False if the topic is not one of `incoming`. */
bool bridges_deliver(struct bridges *set, const char *topic, const void *bytes, size_t size);

#endif
