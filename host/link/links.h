/* Keeps lines to boards open: watches globs and `auto`, reopens ports, reconnects TCP and restarts
 * emulators. To its user, every line is just a file descriptor that comes and goes. */
#ifndef HOST_LINK_LINKS_H
#define HOST_LINK_LINKS_H

#include "host/boards/catalogue.h"

struct event_base;
struct links;
struct link; /* one port or emulator; it outlives its lines, and lasts until links_free() */

/* Both are called from the event loop only, never from within a function below. */
struct link_handler {
    void *context;
    /* `line` is non-blocking. When it ends or fails, stop watching it and call link_close(). */
    void (*opened)(void *context, struct link *link, int line);
    /* An attempt to open failed, for another reason than the last. Attempts go on. */
    void (*trouble)(void *context, struct link *link, const char *text);
};

/* `baud` is for serial ports; 0 is the default. Ignore SIGPIPE before writing to a line. */
struct links *links_new(struct event_base *base, const struct catalogue *catalogue, uint32_t baud,
                        struct link_handler handler);

/* Closes all lines, restores the ports and ends the emulators. */
void links_free(struct links *links);

/* A device path, a glob, `auto` or tcp://HOST:PORT. Fails only if it is malformed. */
bool links_add_port(struct links *links, const char *port, struct error *error);

/* Starts an emulator, named BOARD#N. The scene may be NULL, and must outlive its use here. */
struct link *links_add_emulator(struct links *links, const struct build *build,
                                const rq_scene *scene, struct error *error);

/* Whether a glob or `auto` may still bring links that nobody has seen. */
bool links_are_watching(const struct links *links);

/* How many links there are so far, open or not. */
size_t links_count(const struct links *links);

/* Whether it is a device of this machine, rather than an emulator or an address. */
bool link_is_device(const struct link *link);

/* The rate of a device. Setting it needs an open line, fails if the adapter lacks that rate, and
 * lasts over later lines. */
uint32_t link_baud(const struct link *link);
bool link_set_baud(struct link *link, uint32_t baud);

/* The path, the address or the emulator's name. */
const char *link_name(const struct link *link);

/* What an emulator runs; NULL for a port. */
const struct build *link_build(const struct link *link);

/* What an emulator will run from its next start on. */
void link_set_image(struct link *link, const struct build *build, const rq_scene *scene);

/* Closes the line, if it is open. The link opens it again when it can. */
void link_close(struct link *link);

/* Closes the line for good. */
void link_retire(struct link *link);

#endif
