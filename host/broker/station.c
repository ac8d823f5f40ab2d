#include "host/broker/station.h"

#include "host/base/json.h"
#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/signals.h"
#include "host/base/text.h"
#include "host/broker/bridge.h"
#include "host/broker/topics.h"
#include <event2/event.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A line gives its bytes a few at a time, and a message has a head of some 60. */
#define GATHER_MICROSECONDS 10000

struct station {
    struct station_options options;
    char *name;
    struct links *links;
    struct bridges bridges;
    unsigned long lines_opened; /* a line's number is never used again */
    struct event *roster_due;
    struct signals signals;
    bool interrupted;
    struct error *error;
};

static void tell(const struct station *station, const char *subject, const char *news) {
    if (!station->options.quiet) {
        say("%s%s", subject, news);
    }
}

static void publish_roster(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    struct station *station = context;
    json_t *boards = json_object();
    const struct bridge *bridge = NULL;
    LIST_FOREACH(bridge, &station->bridges.list, siblings) {
        json_object_set_new(boards, path_name(bridge->path),
                            printable_json(link_name(bridge->owner)));
    }
    json_t *roster = json_pack("{si so so}", "version", ROSTER_VERSION, "name",
                               printable_json(station->name), "boards", boards);
    char *text = json_dumps(roster, JSON_COMPACT | JSON_SORT_KEYS);
    char *topic = format_text("%s/" TOPIC_ROSTER, client_identity(station->bridges.client));
    client_publish(station->bridges.client, topic, text, strlen(text));
    free(topic);
    free(text);
    json_decref(roster);
}

/* Changes in one turn of the event loop share a roster. */
static void announce(struct station *station) {
    event_active(station->roster_due, EV_TIMEOUT, 0);
}

static void on_line_opened(void *context, struct link *link, int line) {
    struct station *station = context;
    char *path =
        format_text("%s/%lu", client_identity(station->bridges.client), ++station->lines_opened);
    bridge_new(&station->bridges, path, line, link);
    free(path);
    tell(station, "offering ", link_name(link));
    announce(station);
}

static void on_line_ended(void *context, struct bridge *bridge) {
    struct link *link = bridge->owner;
    bridge_free(bridge);
    link_close(link);
    tell(context, link_name(link), " has left");
    announce(context);
}

static void on_link_trouble(void *context, struct link *link, const char *text) {
    (void)link;
    tell(context, text, "");
}

static void on_connected(void *context) {
    struct station *station = context;
    struct client *client = station->bridges.client;
    char *requests = format_text("%s/+/" TOPIC_TO_BOARD, client_identity(client));
    client_subscribe(client, requests);
    client_subscribe(client, TOPIC_CALL);
    free(requests);
    tell(station, "connected to the broker as ", station->name);
    announce(station);
}

static void on_broker_trouble(void *context, const char *text, bool hopeless) {
    struct station *station = context;
    if (hopeless) {
        fail(station->error, "%s", text);
        event_base_loopbreak(station->bridges.base);
    } else {
        tell(station, text, "");
    }
}

static void on_message(void *context, const char *topic, const void *bytes, size_t size) {
    struct station *station = context;
    if (!bridges_deliver(&station->bridges, topic, bytes, size)) {
        tell(station, "a render has called", "");
        announce(station);
    }
}

static void on_signal(evutil_socket_t signal, short events, void *context) {
    (void)signal;
    (void)events;
    struct station *station = context;
    station->interrupted = true;
    fail(station->error, "the station has stopped");
    event_base_loopbreak(station->bridges.base);
}

static char *default_name(void) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return format_text("%s-%d", host, (int)getpid());
}

struct station *station_new(const struct station_options *options) {
    struct station *station = allocate(1, sizeof *station);
    struct event_base *base = event_base_new();
    station->options = *options;
    station->name = options->name ? format_text("%s", options->name) : default_name();
    station->bridges = (struct bridges){
        .base = base,
        .outgoing = TOPIC_FROM_BOARD,
        .incoming = TOPIC_TO_BOARD,
        .gather_microseconds = GATHER_MICROSECONDS,
        .context = station,
        .ended = on_line_ended,
    };
    station->links = links_new(base, options->catalogue, options->baud,
                               (struct link_handler){station, on_line_opened, on_link_trouble});
    station->roster_due = evtimer_new(base, publish_roster, station);
    station->signals = signals_catch(base, on_signal, station);
    return station;
}

struct links *station_links(struct station *station) {
    return station->links;
}

bool station_run(struct station *station, struct error *error) {
    struct client_handler handler = {station, on_connected, on_broker_trouble, on_message};
    station->error = error;
    station->bridges.client =
        client_new(station->bridges.base, station->options.broker, TOPIC_ROSTER, handler, error);
    if (station->bridges.client) {
        event_base_dispatch(station->bridges.base);
        client_free(station->bridges.client);
    }
    return station->interrupted;
}

void station_free(struct station *station) {
    while (!LIST_EMPTY(&station->bridges.list)) {
        bridge_free(LIST_FIRST(&station->bridges.list));
    }
    links_free(station->links);
    signals_release(&station->signals);
    event_free(station->roster_due);
    event_base_free(station->bridges.base);
    free(station->name);
    free(station);
}
