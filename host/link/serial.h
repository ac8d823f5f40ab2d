/* Borrowing a serial port from the system. */
#ifndef HOST_LINK_SERIAL_H
#define HOST_LINK_SERIAL_H

#include "host/base/error.h"
#include <stdint.h>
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

/* Changes the rate of an open port, and drops the bytes that wait. */
bool serial_set_baud(struct serial *serial, uint32_t baud, struct error *error);

/* Opens the port at 1200 baud and closes it, which asks a board with USB of its own for its loader.
 */
bool serial_touch(const char *path, struct error *error);

/* Puts the settings back as they were found. */
void serial_close(struct serial *serial);

#endif
