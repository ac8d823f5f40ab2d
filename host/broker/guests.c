#include "host/broker/guests.h"

#include "host/base/json.h"
#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/broker/bridge.h"
#include "host/broker/topics.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define MOST_ROSTER_BYTES 262144
#define MOST_LINE_DIGITS 20
#define MOST_GUESTS 4096
#define MOST_NAME_COLUMNS 128

struct guests {
    struct broker_settings settings;
    struct render *render;
    struct bridges bridges;
    json_t *rosters; /* by station: the boards that it offered last */
    json_t *names;   /* the set of those in use, which the bridges own */
};

static void dismiss(void *context, struct bridge *bridge) {
    struct guests *guests = context;
    int line = bridge->line;
    json_object_del(guests->names, bridge->owner);
    free(bridge->owner);
    bridge_free(bridge);
    close(line);
}

static void dismiss_all(struct guests *guests) {
    while (!LIST_EMPTY(&guests->bridges.list)) {
        dismiss(guests, LIST_FIRST(&guests->bridges.list));
    }
    json_object_clear(guests->rosters);
}

/* The render takes one name for one worker, but a whole class may have copied the same --name. */
static char *unused_name(const struct guests *guests, const char *station, const char *board) {
    char *whole = format_text("%s:%s", station, board);
    char *wanted = printable_within(whole, &(size_t){MOST_NAME_COLUMNS});
    char *name = format_text("%s", wanted);
    for (unsigned twin = 2; json_object_get(guests->names, name); twin++) {
        free(name);
        name = format_text("%s (%u)", wanted, twin);
    }
    free(wanted);
    free(whole);
    return name;
}

static bool admit(struct guests *guests, const char *path, const char *station, const char *board,
                  struct error *error) {
    int pair[2];
    if (json_object_size(guests->names) == MOST_GUESTS) {
        return fail(error, "a render takes %d boards from a broker", MOST_GUESTS);
    }
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) != 0) {
        return fail(error, "%s; raise `ulimit -n`", strerror(errno));
    }
    char *name = unused_name(guests, station, board);
    json_object_set_new(guests->names, name, json_true());
    bridge_new(&guests->bridges, path, pair[0], name);
    render_add_worker(guests->render, name, pair[1]);
    return true;
}

static bool is_line_number(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= MOST_LINE_DIGITS && !text[digits];
}

/* Only a line that is new is admitted, so one that the render has closed stays closed. */
static void apply_roster(struct guests *guests, const char *station, const char *name,
                         json_t *boards) {
    json_t *before = json_object_get(guests->rosters, station);
    const char *line = NULL;
    json_t *board = NULL;
    json_object_foreach(before, line, board) {
        char *path = format_text("%s/%s", station, line);
        struct bridge *bridge = bridge_find(&guests->bridges, path, strlen(path));
        if (bridge && !json_object_get(boards, line)) {
            dismiss(guests, bridge);
        }
        free(path);
    }
    json_object_foreach(boards, line, board) {
        if (is_line_number(line) && json_is_string(board) && !json_object_get(before, line)) {
            char *path = format_text("%s/%s", station, line);
            struct error error;
            bool admitted = admit(guests, path, name, json_string_value(board), &error);
            free(path);
            if (!admitted) {
                render_warn(guests->render, "cannot take all the boards of %.64s: %s", name,
                            error.text);
                break;
            }
        }
    }
    if (boards) {
        json_object_set(guests->rosters, station, boards);
    } else {
        json_object_del(guests->rosters, station);
    }
}

static void read_roster(struct guests *guests, const char *topic, const void *bytes, size_t size) {
    json_t *roster = size <= MOST_ROSTER_BYTES ? json_loadb(bytes, size, 0, NULL) : NULL;
    json_t *boards = NULL;
    const char *name = NULL;
    int version = 0;
    bool valid = json_unpack(roster, "{si ss so}", "version", &version, "name", &name, "boards",
                             &boards) == 0 &&
                 version == ROSTER_VERSION && json_is_object(boards);
    char *station = format_text("%.*s", (int)strcspn(topic, "/"), topic);
    if (!valid && size > 0) {
        render_warn(guests->render,
                    "cannot read the roster of station %.64s; run the same release of rayquilt "
                    "on both sides",
                    name ? name : station);
    }
    apply_roster(guests, station, name, valid ? boards : NULL);
    free(station);
    json_decref(roster);
}

static void on_message(void *context, const char *topic, const void *bytes, size_t size) {
    struct guests *guests = context;
    const char *identity = client_identity(guests->bridges.client);
    if (bridges_deliver(&guests->bridges, topic, bytes, size)) {
        return;
    }
    if (strcmp(topic, TOPIC_CALL) != 0) {
        read_roster(guests, topic, bytes, size);
    } else if (size != strlen(identity) || memcmp(bytes, identity, size) != 0) {
        render_warn(guests->render,
                    "another render has called the stations of '%s', which holds up both; give "
                    "each its own QUILT",
                    guests->settings.quilt);
    }
}

static void on_connected(void *context) {
    struct guests *guests = context;
    struct client *client = guests->bridges.client;
    client_subscribe(client, "+/" TOPIC_ROSTER);
    client_subscribe(client, "+/+/" TOPIC_FROM_BOARD);
    client_subscribe(client, TOPIC_CALL);
    client_publish(client, TOPIC_CALL, client_identity(client), strlen(client_identity(client)));
    render_notice(guests->render, "connected to the broker; calling the stations of '%s'",
                  guests->settings.quilt);
}

static void on_trouble(void *context, const char *text, bool hopeless) {
    struct guests *guests = context;
    dismiss_all(guests);
    (hopeless ? render_abort : render_warn)(guests->render, "%s", text);
}

static bool start(void *context, struct render *render, struct error *error) {
    struct guests *guests = context;
    struct client_handler handler = {guests, on_connected, on_trouble, on_message};
    guests->render = render;
    guests->bridges = (struct bridges){
        .base = render_base(render),
        .client = client_new(render_base(render), &guests->settings, NULL, handler, error),
        .outgoing = TOPIC_TO_BOARD,
        .incoming = TOPIC_FROM_BOARD,
        .ended = dismiss,
    };
    if (!guests->bridges.client) {
        return false;
    }
    guests->rosters = json_object();
    guests->names = json_object();
    return true;
}

static void stop(void *context, enum render_result result) {
    (void)result;
    struct guests *guests = context;
    dismiss_all(guests);
    json_decref(guests->rosters);
    json_decref(guests->names);
    client_free(guests->bridges.client);
}

struct render_observer guests_observer(const struct broker_settings *settings) {
    struct guests *guests = allocate(1, sizeof *guests);
    guests->settings = *settings;
    return (struct render_observer){.context = guests, .start = start, .stop = stop};
}
