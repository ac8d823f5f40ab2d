#include "host/flash/targets.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/boards/program.h"
#include "host/link/ports.h"
#include "host/link/tcp.h"
#include <stdlib.h>
#include <string.h>

/* What an image passes through on its way to the chip. */
enum route {
    ROUTE_PORT,       /* a bootloader on the board's line, which may be any serial port */
    ROUTE_PROGRAMMER, /* a programmer on a serial port of its own */
    ROUTE_USB,        /* a drive or probe that is part of the board */
    ROUTE_PROBE,      /* a separate probe, which does not tell what it is wired to */
    ROUTE_UNKNOWN     /* a flasher that cannot be told which board to take */
};

struct search {
    const struct flash_request *request;
    const struct usb_list *usb;
    const char *kind; /* as the user named it */
    const struct board *board;
    enum route route;
    struct target_list *found;
};

static enum route route_of(const struct board *board) {
    const struct program *flasher = &board->flasher;
    if (board->probe_ids.count > 0) {
        return ROUTE_PROBE;
    }
    if (*board->drive || program_mentions(flasher, "{serial}")) {
        return ROUTE_USB;
    }
    if (program_mentions(flasher, "{programmer}")) {
        return ROUTE_PROGRAMMER;
    }
    return program_mentions(flasher, "{port}") ? ROUTE_PORT : ROUTE_UNKNOWN;
}

/* The image that suits the device by its USB identity, or NULL. */
static const struct flash_image *image_for(const struct search *search,
                                           const struct usb_device *device) {
    const struct image_set *set = search->request->images;
    for (size_t i = 0; device && i < set->count; i++) {
        const struct board *board = set->images[i]->build->board;
        if (usb_is_board(device, board) || usb_matches(device, &board->loader_ids) ||
            usb_matches(device, &board->probe_ids)) {
            return set->images[i];
        }
    }
    return NULL;
}

static const char *name_of(const struct usb_device *device) {
    if (device->port_count > 0) {
        return device->ports[0];
    }
    if (device->disk) {
        return device->disk;
    }
    return *device->serial ? device->serial : device->folder;
}

/* A board that is named twice is flashed once. */
static void add(const struct search *search, const struct usb_device *device, const char *name) {
    struct target_list *found = search->found;
    for (size_t i = 0; i < found->count; i++) {
        const struct target *other = &found->targets[i];
        /* Each port of an adapter may lead to another board. */
        if (image_for(search, device) ? other->device == device : path_is_same(other->name, name)) {
            return;
        }
    }
    const struct flash_image *image = image_for(search, device);
    image = image ? image : search->request->images->images[0];
    *APPEND(found->targets, found->count) = (struct target){
        .image = image,
        .board = image->build->board,
        .device = device,
        .name = name ? format_text("%s", name) : NULL,
    };
}

/* Finding boards by their identity */

static bool are_siblings(const struct board *one, const struct board *other) {
    return one->usb_ids.count > 0 && other->usb_ids.count > 0 &&
           one->usb_ids.items->vendor == other->usb_ids.items->vendor &&
           one->usb_ids.items->product == other->usb_ids.items->product;
}

static bool refuse_other_board(const struct search *search, const char *name,
                               const struct board *other, struct error *error) {
    bool universal = other->universal_hex_id && are_siblings(other, search->board);
    return fail(error, "%s is a board of the kind %s, not %s%s", name, other->name, search->kind,
                universal ? " (--board " UNIVERSAL_BOARD " suits both)" : "");
}

static void add_all(const struct search *search) {
    for (size_t i = 0; i < search->usb->count; i++) {
        const struct usb_device *device = &search->usb->devices[i];
        const struct board *other = usb_board(device, search->request->catalogue);
        if (image_for(search, device)) {
            add(search, device, name_of(device));
        } else if (other && are_siblings(other, search->board)) {
            struct error note;
            refuse_other_board(search, name_of(device), other, &note);
            say("%s, and is left alone", note.text);
        }
    }
}

static bool add_the_only_one(const struct search *search, struct error *error) {
    add_all(search);
    const struct target_list *found = search->found;
    if (found->count <= 1) {
        return true;
    }
    bool probes = search->route == ROUTE_PROBE;
    fail(error, "%1$zu %2$s %3$s: name one with %4$s, or all with %4$s auto. They are",
         found->count, probes ? "probes could lead to" : "ports look like", search->kind,
         probes ? "--programmer" : "-p");
    for (size_t i = 0; i < found->count; i++) {
        fail(error, "%s%s %s", error->text, i ? "," : "", found->targets[i].name);
    }
    return false;
}

/* Taking what the user named */

static bool add_named(const struct search *search, const char *name, struct error *error) {
    const struct usb_device *device = usb_named(search->usb, name);
    const struct board *other = device ? usb_board(device, search->request->catalogue) : NULL;
    if (device && image_for(search, device)) {
        add(search, device,
            search->route == ROUTE_PORT && strchr(name, '/') ? name : name_of(device));
        return true;
    }
    if (search->route == ROUTE_PROBE) {
        return fail(error, "%s does not belong to a probe for %s", name, search->kind);
    }
    /* A serial programmer is often an Uno. */
    if (other && search->route != ROUTE_PROGRAMMER) {
        return refuse_other_board(search, name, other, error);
    }
    if (search->route == ROUTE_USB) {
        return fail(error, "%s does not belong to any %s that is plugged in%s", name, search->kind,
                    search->board->loader_ids.count > 0
                        ? " (with other firmware, it needs BOOTSEL held down)"
                        : "");
    }
    add(search, device, name);
    return true;
}

/* A name that does not suit is an error if it can only have been meant for flashing. */
static bool add_matches(const struct search *search, const char *port, bool must_suit,
                        struct error *error) {
    if (strcmp(port, PORTS_AUTO) == 0) {
        if (search->route != ROUTE_PROBE || must_suit) {
            add_all(search);
        }
        return true;
    }
    if (tcp_is_address(port)) {
        return true;
    }
    bool sound = true;
    struct port_list list = ports_match(port, search->request->catalogue);
    for (size_t i = 0; sound && i < list.count; i++) {
        const char *name = list.paths[i];
        if (add_named(search, name, error)) {
            continue;
        }
        bool is_rehearsal = search->request->dry_run && !usb_named(search->usb, name);
        sound = !must_suit || ports_is_pattern(port) || is_rehearsal;
        if (sound && !(search->route == ROUTE_PROBE && search->request->ports_are_lines)) {
            say("%s, and is left alone", error->text);
        }
    }
    ports_free(&list);
    return sound;
}

static bool search_ports(const struct search *search, struct error *error) {
    const struct flash_request *request = search->request;
    if (request->programmer) {
        return add_matches(search, request->programmer, true, error);
    }
    if (search->route == ROUTE_PROGRAMMER && request->ports_are_lines) {
        return fail(error,
                    "%s is flashed through one port and talks on another: give its "
                    "programmer to --programmer, and its line to -p",
                    search->kind);
    }
    /* Beside a separate probe, a port may just be the board's line. */
    bool must_suit = !request->ports_are_lines && search->route != ROUTE_PROBE;
    for (size_t i = 0; i < request->port_count; i++) {
        if (!add_matches(search, request->ports[i], must_suit, error)) {
            return false;
        }
    }
    bool unnamed = search->route == ROUTE_PROBE ? search->found->count == 0 : !request->port_count;
    return !unnamed || add_the_only_one(search, error);
}

/* When nothing is found */

static void mention_possible_boards(const struct search *search, struct error *error) {
    const char *joint = "\nThese may be it, or a 3D printer, and are only used when named:";
    for (size_t i = 0; i < search->usb->count; i++) {
        const struct usb_device *device = &search->usb->devices[i];
        if (device->port_count > 0 && !usb_board(device, search->request->catalogue)) {
            fail(error, "%s%s %s", error->text, joint, device->ports[0]);
            joint = ",";
        }
    }
}

static bool explain_absence(const struct search *search, struct error *error) {
    const char *kind = search->kind;
    if (search->route == ROUTE_PROBE) {
        return fail(error, "%s is flashed through a probe for %s, and none was found: plug it in",
                    kind, search->board->flasher.words[0]);
    }
    if (search->route == ROUTE_USB) {
        return fail(error, "no %s was found: %s, with a cable that carries data", kind,
                    search->board->loader_ids.count > 0
                        ? "hold its BOOTSEL button down while you plug it in"
                        : "plug it in");
    }
    fail(error,
         "%s is flashed through %s serial port, and none was found: give -p a device of this "
         "machine (`rayquilt ports` lists them)",
         kind, search->route == ROUTE_PORT ? "a" : "its programmer's");
    mention_possible_boards(search, error);
    return false;
}

/* A flasher tells probes apart by their serial numbers, which clones may lack or share. */
static bool check_serials(const struct search *search, struct error *error) {
    for (size_t i = 0; i < search->found->count; i++) {
        const struct usb_device *probe = search->found->targets[i].device;
        for (size_t k = 0; k < search->usb->count; k++) {
            const struct usb_device *other = &search->usb->devices[k];
            if (other != probe && image_for(search, other) &&
                (!*probe->serial || strcmp(probe->serial, other->serial) == 0)) {
                return fail(error,
                            "the probe %s has no serial number of its own, so %s might take "
                            "another: plug in one at a time",
                            name_of(probe), search->board->flasher.words[0]);
            }
        }
    }
    return true;
}

bool targets_find(struct target_list *list, const struct flash_request *request,
                  const struct usb_list *usb, struct error *error) {
    *list = (struct target_list){0};
    const struct board *board = request->images->images[0]->build->board;
    const struct search search = {request,         usb, request->images->name, board,
                                  route_of(board), list};
    if (!board->flasher.words && !*board->drive) {
        return fail(error, "%1$s cannot be flashed: use it with `render --emulate %1$s`",
                    board->name);
    }
    if (search.route == ROUTE_UNKNOWN) {
        if (request->programmer || (request->port_count > 0 && !request->ports_are_lines)) {
            say("%s finds the board by itself, and has no use for a port", board->flasher.words[0]);
        }
        add(&search, NULL, NULL);
        return true;
    }
    if (!search_ports(&search, error) ||
        (search.route == ROUTE_PROBE && !check_serials(&search, error))) {
        return false;
    }
    if (list->count > 0) {
        return true;
    }
    explain_absence(&search, error);
    if (request->dry_run) {
        say("%s", error->text);
        add(&search, NULL, NULL);
    }
    return request->dry_run;
}

void targets_free(struct target_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->targets[i].name);
    }
    free(list->targets);
}
