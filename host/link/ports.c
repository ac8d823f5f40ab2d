#include "host/link/ports.h"

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AUTO "auto"

/* The first line of one of the kernel's small files; empty if there is none. */
static char *read_attribute(const char *folder, const char *name) {
    char line[128] = "";
    char *path = format_text("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (file) {
        if (fgets(line, sizeof line, file)) {
            line[strcspn(line, "\n")] = '\0';
        }
        fclose(file);
    }
    return printable(line);
}

static uint16_t read_hexadecimal(const char *folder, const char *name) {
    char *text = read_attribute(folder, name);
    uint16_t value = (uint16_t)strtoul(text, NULL, 16);
    free(text);
    return value;
}

static void add_if_usb(struct port_list *list, const char *terminal,
                       const struct catalogue *catalogue) {
    /* A modem hangs from an interface of its USB device, and an adapter one level lower. */
    static const char *const parents[] = {"device/..", "device/../.."};
    for (size_t index = 0; index < COUNT_OF(parents); index++) {
        char *device = format_text("%s/%s", terminal, parents[index]);
        struct usb_id usb = {read_hexadecimal(device, "idVendor"),
                             read_hexadecimal(device, "idProduct")};
        if (usb.vendor != 0) {
            *APPEND(list->ports, list->count) = (struct port){
                .path = format_text("/dev/%s", path_name(terminal)),
                .description = read_attribute(device, "product"),
                .usb = usb,
                .board = catalogue_find_usb(catalogue, usb),
            };
        }
        free(device);
        if (usb.vendor != 0) {
            return;
        }
    }
}

struct port_list ports_find(const char *folder, const struct catalogue *catalogue) {
    struct port_list list = {0};
    char *pattern = format_text("%s/*", folder);
    glob_t terminals = {0};
    glob(pattern, 0, NULL, &terminals);
    for (size_t index = 0; index < terminals.gl_pathc; index++) {
        add_if_usb(&list, terminals.gl_pathv[index], catalogue);
    }
    globfree(&terminals);
    free(pattern);
    return list;
}

bool ports_is_pattern(const char *port) {
    return strcmp(port, AUTO) == 0 || (strpbrk(port, "*?[") && access(port, F_OK) != 0);
}

static void free_port(struct port *port) {
    free(port->path);
    free(port->description);
}

static struct port_list known_boards(const struct catalogue *catalogue) {
    struct port_list list = ports_find(PORTS_FOLDER, catalogue);
    size_t kept = 0;
    for (size_t index = 0; index < list.count; index++) {
        if (list.ports[index].board) {
            list.ports[kept++] = list.ports[index];
        } else {
            free_port(&list.ports[index]);
        }
    }
    list.count = kept;
    return list;
}

struct port_list ports_match(const char *port, const struct catalogue *catalogue) {
    if (strcmp(port, AUTO) == 0) {
        return known_boards(catalogue);
    }
    struct port_list list = {0};
    if (!ports_is_pattern(port)) {
        APPEND(list.ports, list.count)->path = format_text("%s", port);
        return list;
    }
    glob_t paths = {0};
    glob(port, GLOB_TILDE | GLOB_BRACE, NULL, &paths);
    for (size_t index = 0; index < paths.gl_pathc; index++) {
        APPEND(list.ports, list.count)->path = format_text("%s", paths.gl_pathv[index]);
    }
    globfree(&paths);
    return list;
}

void ports_free(struct port_list *list) {
    for (size_t index = 0; index < list->count; index++) {
        free_port(&list->ports[index]);
    }
    free(list->ports);
    *list = (struct port_list){0};
}
