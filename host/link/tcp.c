#include "host/link/tcp.h"

#include "host/base/memory.h"
#include <errno.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CONNECT_SECONDS 3
#define LOOK_UP_SECONDS 5

/* A peer that acknowledges nothing for this long has lost power or network. */
#define DEAD_PEER_MILLISECONDS 15000

bool tcp_is_address(const char *port) {
    return strstr(port, "://") != NULL;
}

static bool is_host_and_port(const struct evhttp_uri *uri) {
    const char *scheme = evhttp_uri_get_scheme(uri);
    const char *host = evhttp_uri_get_host(uri);
    const char *path = evhttp_uri_get_path(uri);
    return scheme && strcasecmp(scheme, "tcp") == 0 && host && *host &&
           evhttp_uri_get_port(uri) > 0 && !evhttp_uri_get_userinfo(uri) &&
           !evhttp_uri_get_query(uri) && (!*path || strcmp(path, "/") == 0);
}

bool tcp_parse(struct tcp *tcp, const char *address, struct error *error) {
    struct evhttp_uri *uri = evhttp_uri_parse(address);
    bool sound = uri && is_host_and_port(uri);
    if (sound) {
        const char *host = evhttp_uri_get_host(uri);
        host += *host == '['; /* IPv6 */
        *tcp = (struct tcp){.host = format_text("%.*s", (int)strcspn(host, "]"), host),
                            .service = format_text("%d", evhttp_uri_get_port(uri))};
    }
    if (uri) {
        evhttp_uri_free(uri);
    }
    return sound || fail(error, "%s: an address is written tcp://HOST:PORT", address);
}

static time_t seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

static enum tcp_progress look_up(struct tcp *tcp, struct error *error) {
    if (tcp->attempted_at != 0 && seconds_now() - tcp->attempted_at < LOOK_UP_SECONDS) {
        return TCP_CONNECTING;
    }
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int status = getaddrinfo(tcp->host, tcp->service, &hints, &tcp->addresses);
    tcp->attempted_at = seconds_now();
    if (status != 0) {
        fail(error, "cannot find the host: %s", gai_strerror(status));
        return TCP_FAILED;
    }
    return TCP_CONNECTED;
}

/* This and the next give 0, EINPROGRESS or the cause of failure. */
static int check_attempt(const struct tcp *tcp) {
    struct pollfd writable = {.fd = tcp->line, .events = POLLOUT};
    if (poll(&writable, 1, 0) < 1) {
        return seconds_now() - tcp->attempted_at > CONNECT_SECONDS ? ETIMEDOUT : EINPROGRESS;
    }
    int cause = 0;
    getsockopt(tcp->line, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    return cause;
}

static int begin_attempt(struct tcp *tcp, const struct addrinfo *address) {
    tcp->trying = address;
    tcp->attempted_at = seconds_now();
    tcp->line = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (tcp->line < 0) {
        return errno;
    }
    setsockopt(tcp->line, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(tcp->line, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){DEAD_PEER_MILLISECONDS},
               sizeof(int));
    if (connect(tcp->line, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS) {
        return errno;
    }
    return check_attempt(tcp);
}

static void end_attempt(struct tcp *tcp) {
    if (tcp->trying && tcp->line >= 0) {
        close(tcp->line);
    }
    tcp->trying = NULL;
}

enum tcp_progress tcp_connect(struct tcp *tcp, struct error *error) {
    if (!tcp->addresses) {
        enum tcp_progress progress = look_up(tcp, error);
        if (!tcp->addresses) {
            return progress;
        }
    }
    int cause = tcp->trying ? check_attempt(tcp) : begin_attempt(tcp, tcp->addresses);
    while (cause != 0 && cause != EINPROGRESS) {
        const struct addrinfo *next = tcp->trying->ai_next;
        end_attempt(tcp);
        if (!next) {
            fail(error, "cannot connect: %s. Is the emulator or the serial server running?",
                 strerror(cause));
            return TCP_FAILED;
        }
        cause = begin_attempt(tcp, next);
    }
    if (cause == EINPROGRESS) {
        return TCP_CONNECTING;
    }
    tcp->trying = NULL;
    return TCP_CONNECTED;
}

void tcp_free(struct tcp *tcp) {
    end_attempt(tcp);
    if (tcp->addresses) {
        freeaddrinfo(tcp->addresses);
    }
    free(tcp->host);
    free(tcp->service);
}
