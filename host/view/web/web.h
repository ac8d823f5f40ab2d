/* `render --serve`: the quilt on a web page. docs/commands.md describes the routes. */
#ifndef HOST_VIEW_WEB_WEB_H
#define HOST_VIEW_WEB_WEB_H

#include "host/render/render.h"

struct web_address {
    char host[256];
    uint16_t port; /* 0 for any that is free */
};

/* [ADDRESS:]PORT, with an IPv6 address in brackets. The default is loopback. */
bool web_parse_address(struct web_address *address, const char *text, struct error *error);

/* Release its context with free(). */
struct render_observer web_view(const struct web_address *address);

#endif
