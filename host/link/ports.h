/* What a PORT on the command line stands for. */
#ifndef HOST_LINK_PORTS_H
#define HOST_LINK_PORTS_H

#include "host/boards/catalogue.h"

#define PORTS_AUTO "auto"

struct port_list {
    char **paths;
    size_t count;
};

/* Whether a PORT is `auto` or a glob, and so stands for whatever matches it at the moment. */
bool ports_is_pattern(const char *port);

/* The devices that a path, a glob or `auto` stands for. `auto` is the first port of each device
 * that says it is a board. It is never a plain adapter: opening one may reset whatever is behind
 * it. */
struct port_list ports_match(const char *port, const struct catalogue *catalogue);

void ports_free(struct port_list *list);

#endif
