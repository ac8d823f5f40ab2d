#include "host/link/links.h"

#include "host/base/clock.h"
#include "host/base/memory.h"
#include "host/boards/emulator.h"
#include "host/boards/program.h"
#include "host/link/ports.h"
#include "host/link/serial.h"
#include "host/link/tcp.h"
#include "host/link/usb.h"
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Often enough for a board that is there for only a second. */
static const struct timeval between_rounds = {.tv_usec = 100000};

/* An Arduino restarts when its port opens. Left alone, its bootloader is gone after this time. */
#define BOOTLOADER_SECONDS 1.8

enum link_kind {
    LINK_DEVICE,
    LINK_TCP,
    LINK_EMULATOR
};

enum link_state {
    LINK_CLOSED,
    LINK_STARTED, /* open, but the handler has not been told */
    LINK_OPEN,
    LINK_RETIRED
};

struct link {
    struct links *links;
    char *name;
    enum link_kind kind;
    enum link_state state;
    bool named;   /* by the user; if not, it is tried only while a pattern matches it */
    bool matched; /* in this round */
    char *trouble;
    int line;
    uint32_t baud;
    double quiet_until;
    struct serial serial;
    struct tcp tcp;
    struct emulator emulator;
    const struct build *build;
    const rq_scene *scene;
};

struct links {
    const struct catalogue *catalogue;
    uint32_t baud;
    struct link_handler handler;
    struct event *timer;
    struct link **all;
    size_t count;
    char **patterns;
    size_t pattern_count;
};

static struct link *find_or_add(struct links *links, const char *name, enum link_kind kind) {
    for (size_t index = 0; index < links->count; index++) {
        if (links->all[index]->kind == kind && strcmp(links->all[index]->name, name) == 0) {
            return links->all[index];
        }
    }
    struct link *link = allocate(1, sizeof *link);
    *link = (struct link){
        .links = links, .name = format_text("%s", name), .kind = kind, .baud = links->baud};
    *APPEND(links->all, links->count) = link;
    return link;
}

/* A bootloader would hear bytes at another rate as any bytes, its commands among them. A plain
 * adapter may be a Nano's or a clone's. */
static bool may_confuse_bootloader(const struct link *link) {
    if (link->baud == SERIAL_DEFAULT_BAUD) {
        return false;
    }
    struct usb_list usb = usb_find_serial();
    const struct usb_device *device = usb_named(&usb, link->name);
    const struct board *board = device ? usb_board(device, link->links->catalogue) : NULL;
    bool may = device && (!board || program_mentions(&board->flasher, "{port}"));
    usb_free(&usb);
    return may;
}

/* False on failure. It may also succeed and stay closed, while a connection is under way. */
static bool start_line(struct link *link, struct error *error) {
    if (link->kind == LINK_DEVICE) {
        if (!serial_open(&link->serial, link->name, link->baud, error)) {
            return false;
        }
        link->line = link->serial.line;
        link->quiet_until = may_confuse_bootloader(link) ? clock_seconds() + BOOTLOADER_SECONDS : 0;
    } else if (link->kind == LINK_EMULATOR) {
        if (!emulator_start(&link->emulator, link->build, link->scene, error)) {
            return false;
        }
        link->line = link->emulator.line;
        evutil_make_socket_nonblocking(link->line);
    } else {
        enum tcp_progress progress = tcp_connect(&link->tcp, error);
        if (progress != TCP_CONNECTED) {
            return progress == TCP_CONNECTING || fail(error, "%s: %s", link->name, error->text);
        }
        link->line = link->tcp.line;
    }
    link->state = LINK_STARTED;
    return true;
}

static void attend(struct link *link) {
    const struct link_handler *handler = &link->links->handler;
    struct error error;
    if (link->state == LINK_CLOSED && (link->named || link->matched) && !start_line(link, &error) &&
        (!link->trouble || strcmp(link->trouble, error.text) != 0)) {
        free(link->trouble);
        link->trouble = format_text("%s", error.text);
        handler->trouble(handler->context, link, link->trouble);
    }
    link->matched = false;
    if (link->state == LINK_STARTED && clock_seconds() >= link->quiet_until) {
        free(link->trouble);
        link->trouble = NULL;
        link->state = LINK_OPEN;
        handler->opened(handler->context, link, link->line);
    }
}

static void make_round(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct links *links = context;
    event_add(links->timer, &between_rounds);
    for (size_t pattern = 0; pattern < links->pattern_count; pattern++) {
        struct port_list list = ports_match(links->patterns[pattern], links->catalogue);
        for (size_t index = 0; index < list.count; index++) {
            find_or_add(links, list.paths[index], LINK_DEVICE)->matched = true;
        }
        ports_free(&list);
    }
    for (size_t index = 0; index < links->count; index++) {
        attend(links->all[index]);
    }
}

static void hasten_round(struct links *links) {
    event_add(links->timer, &(struct timeval){0});
}

struct links *links_new(struct event_base *base, const struct catalogue *catalogue, uint32_t baud,
                        struct link_handler handler) {
    struct links *links = allocate(1, sizeof *links);
    *links = (struct links){.catalogue = catalogue,
                            .baud = baud ? baud : SERIAL_DEFAULT_BAUD,
                            .handler = handler,
                            .timer = evtimer_new(base, make_round, links)};
    return links;
}

void links_free(struct links *links) {
    if (!links) {
        return;
    }
    for (size_t index = 0; index < links->count; index++) {
        struct link *link = links->all[index];
        link_close(link);
        tcp_free(&link->tcp);
        free(link->name);
        free(link->trouble);
        free(link);
    }
    for (size_t index = 0; index < links->pattern_count; index++) {
        free(links->patterns[index]);
    }
    event_free(links->timer);
    free(links->all);
    free(links->patterns);
    free(links);
}

bool links_add_port(struct links *links, const char *port, struct error *error) {
    if (tcp_is_address(port)) {
        struct tcp tcp;
        if (!tcp_parse(&tcp, port, error)) {
            return false;
        }
        struct link *link = find_or_add(links, port, LINK_TCP);
        tcp_free(&link->tcp);
        link->tcp = tcp;
        link->named = true;
    } else if (ports_is_pattern(port)) {
        *APPEND(links->patterns, links->pattern_count) = format_text("%s", port);
    } else {
        find_or_add(links, port, LINK_DEVICE)->named = true;
    }
    hasten_round(links);
    return true;
}

struct link *links_add_emulator(struct links *links, const struct build *build,
                                const rq_scene *scene, struct error *error) {
    unsigned number = 1;
    for (size_t index = 0; index < links->count; index++) {
        const struct build *other = links->all[index]->build;
        number += other && other->board == build->board;
    }
    char *name = format_text("%s#%u", build->board->name, number);
    struct link *link = find_or_add(links, name, LINK_EMULATOR);
    free(name);
    link->named = true;
    link_set_image(link, build, scene);
    if (!start_line(link, error)) {
        link_retire(link);
        return NULL;
    }
    return link;
}

bool links_are_watching(const struct links *links) {
    return links->pattern_count > 0;
}

size_t links_count(const struct links *links) {
    return links->count;
}

bool link_is_device(const struct link *link) {
    return link->kind == LINK_DEVICE;
}

uint32_t link_baud(const struct link *link) {
    return link->baud;
}

bool link_set_baud(struct link *link, uint32_t baud) {
    struct error ignored;
    bool set = serial_set_baud(&link->serial, baud, &ignored);
    link->baud = set ? baud : link->baud;
    return set;
}

const char *link_name(const struct link *link) {
    return link->name;
}

const struct build *link_build(const struct link *link) {
    return link->build;
}

void link_set_image(struct link *link, const struct build *build, const rq_scene *scene) {
    link->build = build;
    link->scene = scene;
    hasten_round(link->links);
}

void link_close(struct link *link) {
    if (link->state != LINK_STARTED && link->state != LINK_OPEN) {
        return;
    }
    link->state = LINK_CLOSED;
    if (link->kind == LINK_DEVICE) {
        serial_close(&link->serial);
        return;
    }
    if (link->kind == LINK_EMULATOR) {
        emulator_stop(&link->emulator);
    }
    close(link->line);
}

void link_retire(struct link *link) {
    link_close(link);
    link->state = LINK_RETIRED;
}
