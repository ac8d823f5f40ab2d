/* Finding serial ports, without opening any. */
#ifndef HOST_LINK_PORTS_H
#define HOST_LINK_PORTS_H

#include "host/boards/catalogue.h"

struct port {
    char *path;
    char *description; /* the device's own words, made printable; may be empty */
    struct usb_id usb;
    const struct board *board; /* the first known board with this USB identity, or NULL */
};

struct port_list {
    struct port *ports; /* by path */
    size_t count;
};

#define PORTS_FOLDER "/sys/class/tty"

/* The USB serial devices that the kernel describes in `folder`. It opens none of them. */
struct port_list ports_find(const char *folder, const struct catalogue *catalogue);

/* Whether a PORT is `auto` or a glob, and so stands for whatever matches it at the moment. */
bool ports_is_pattern(const char *port);

/* The devices that a path, a glob or `auto` stands for. Only `auto` gives more than their paths. */
struct port_list ports_match(const char *port, const struct catalogue *catalogue);

void ports_free(struct port_list *list);

#endif
