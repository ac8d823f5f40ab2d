/* Serial ports: finding them, and borrowing them from the system. */
#ifndef HOST_LINK_SERIAL_H
#define HOST_LINK_SERIAL_H

#include "host/boards/catalogue.h"
#include <termios.h>

#define SERIAL_DEFAULT_BAUD 115200

struct serial {
    int line; /* non-blocking and close-on-exec */
    struct termios found;
};

/* Whether the system knows the rate. The error lists those that it does. */
bool serial_check_baud(uint32_t baud, struct error *error);

/* Locks the port and makes it raw. A missing, a busy and a forbidden one get different hints. */
bool serial_open(struct serial *serial, const char *path, uint32_t baud, struct error *error);

/* Puts the settings back as they were found. */
void serial_close(struct serial *serial);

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
