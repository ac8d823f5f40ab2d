#include "host/link/ports.h"

#include "host/base/memory.h"
#include "host/link/usb.h"
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool ports_is_pattern(const char *port) {
    return strcmp(port, PORTS_AUTO) == 0 || (strpbrk(port, "*?[") && access(port, F_OK) != 0);
}

static void add(struct port_list *list, const char *path) {
    *APPEND(list->paths, list->count) = format_text("%s", path);
}

static void add_boards(struct port_list *list, const struct catalogue *catalogue) {
    struct usb_list usb = usb_find_serial();
    for (size_t i = 0; i < usb.count; i++) {
        if (usb_board(&usb.devices[i], catalogue)) {
            add(list, usb.devices[i].ports[0]);
        }
    }
    usb_free(&usb);
}

static void add_matches(struct port_list *list, const char *pattern) {
    glob_t paths = {0};
    glob(pattern, GLOB_TILDE | GLOB_BRACE, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        add(list, paths.gl_pathv[i]);
    }
    globfree(&paths);
}

struct port_list ports_match(const char *port, const struct catalogue *catalogue) {
    struct port_list list = {0};
    if (strcmp(port, PORTS_AUTO) == 0) {
        add_boards(&list, catalogue);
    } else if (ports_is_pattern(port)) {
        add_matches(&list, port);
    } else {
        add(&list, port);
    }
    return list;
}

void ports_free(struct port_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->paths[i]);
    }
    free(list->paths);
    *list = (struct port_list){0};
}
