/* Connecting to tcp://HOST:PORT without blocking. */
#ifndef HOST_LINK_TCP_H
#define HOST_LINK_TCP_H

#include "host/base/error.h"
#include <netdb.h>
#include <time.h>

struct tcp {
    char *host, *service;
    struct addrinfo *addresses; /* looked up once, because that blocks */
    const struct addrinfo *trying;
    int line; /* of the attempt under way */
    time_t attempted_at;
};

enum tcp_progress {
    TCP_CONNECTING,
    TCP_CONNECTED, /* `line` is now the caller's */
    TCP_FAILED     /* at every address of the host */
};

/* Whether a PORT is meant as an address, well formed or not. */
bool tcp_is_address(const char *port);

bool tcp_parse(struct tcp *tcp, const char *address, struct error *error);

/* Begins an attempt, or looks how the one under way is doing. */
enum tcp_progress tcp_connect(struct tcp *tcp, struct error *error);

void tcp_free(struct tcp *tcp);

#endif
