#include "host/view/web/web.h"

#include "host/base/memory.h"
#include "host/base/number.h"
#include "host/view/web/assets.h"
#include "host/view/web/downloads.h"
#include "host/view/web/inside.h"
#include "host/view/web/updates.h"
#include <arpa/inet.h>
#include <errno.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netdb.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HTTP_FORBIDDEN 403
#define MOST_HEADER_BYTES 16384
#define IDLE_SECONDS 60

/* Left alone, the kernel takes megabytes for each client that does not read. */
#define SOCKET_BYTES 131072

/* The server has an event loop of its own, so that it can outlast the render. The render's loop
 * gives it turns, which end in time for the boards, however many clients there are. */
#define TURN_SECONDS 0.02
#define PAUSE_MICROSECONDS 10000

/* An open page looks for the next render five times a second, or once in a hidden tab. */
#define LEAST_LIFE_SECONDS 1.3

/* The longest that the tool stays for its clients after the render, and after Ctrl-C. */
#define MOST_FAREWELL_SECONDS 60.0
#define HASTY_FAREWELL_SECONDS 0.4

struct web {
    struct web_address address;
    struct render *render;
    struct event_base *base;
    struct evhttp *http;
    struct event *timer;
    struct updates updates;
    struct downloads downloads;
    bool loopback; /* only this machine can connect */
    double started_at;
};

static double now(const struct web *web) {
    return render_status(web->render).seconds;
}

bool web_parse_address(struct web_address *address, const char *text, struct error *error) {
    const char *colon = strrchr(text, ':');
    const char *port_text = colon ? colon + 1 : text;
    const char *host = colon ? text : "127.0.0.1";
    size_t length = colon ? (size_t)(colon - text) : strlen(host);
    if (length > 2 && host[0] == '[' && host[length - 1] == ']') {
        host++;
        length -= 2;
    }
    uint32_t port = 0;
    if (length == 0 || length >= sizeof address->host ||
        (strcmp(port_text, "0") != 0 && !parse_count(port_text, UINT16_MAX, &port))) {
        return fail(error,
                    "--serve takes a port, such as 8080, or an address and a port, such as "
                    "0.0.0.0:8080, not '%s'",
                    text);
    }
    *address = (struct web_address){.port = (uint16_t)port};
    memcpy(address->host, host, length);
    return true;
}

/* Any web site can point a name of its own at 127.0.0.1 and then read what is served there. It
 * cannot do so with these. */
static bool is_trusted_host(const struct web *web, const char *host) {
    struct in_addr numeric;
    return host &&
           (strcasecmp(host, "localhost") == 0 || strcasecmp(host, web->address.host) == 0 ||
            strcmp(host, "[::1]") == 0 || inet_pton(AF_INET, host, &numeric) == 1);
}

static void on_request(struct evhttp_request *request, void *context) {
    struct web *web = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    const char *route = path ? path : "";
    const struct asset *file = assets_find(route);
    if (web->loopback && !is_trusted_host(web, evhttp_request_get_host(request))) {
        http_reply_text(request, HTTP_FORBIDDEN, "text/plain", "Ask for this page as localhost.\n");
    } else if (file) {
        http_reply_text(request, HTTP_OK, file->type, file->text);
    } else if (strcmp(route, "/status.json") == 0) {
        http_add_json_line(evhttp_request_get_output_buffer(request),
                           updates_status(&web->updates));
        http_reply(request, HTTP_OK, "application/json");
    } else if (strcmp(route, "/update") == 0) {
        updates_add(&web->updates, request, now(web));
    } else if (strcmp(route, "/quilt.png") == 0) {
        downloads_add(&web->downloads, request, now(web));
    } else if (strcmp(route, "/explain.json") == 0) {
        inside_explain(request, web->render);
    } else if (strcmp(route, "/ram.json") == 0) {
        inside_map_ram(request, web->render);
    } else {
        http_reply_text(request, HTTP_NOTFOUND, "text/plain", "The quilt is at /.\n");
    }
}

static void announce(struct web *web, int socket) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    web->loopback = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0) {
        gethostname(host, sizeof host);
    }
    bool bracketed = strchr(host, ':') != NULL;
    render_notice(web->render, "watch it at http://%s%s%s:%s/", bracketed ? "[" : "", host,
                  bracketed ? "]" : "", port);
}

static bool listen_on_address(struct web *web, struct error *error) {
    const struct web_address *address = &web->address;
    char port[NI_MAXSERV];
    snprintf(port, sizeof port, "%u", address->port);
    struct addrinfo *found = NULL;
    int status =
        getaddrinfo(address->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0) {
        return fail(error, "cannot serve on %s: %s; give an address of this machine", address->host,
                    gai_strerror(status));
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        web->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        -1, found->ai_addr, (int)found->ai_addrlen);
    int cause = errno;
    freeaddrinfo(found);
    if (!listener) {
        return fail(error, "cannot serve on port %s of %s: %s; choose another %s", port,
                    address->host, strerror(cause), cause == EADDRNOTAVAIL ? "address" : "port");
    }
    setsockopt(evconnlistener_get_fd(listener), SOL_SOCKET, SO_SNDBUF, &(int){SOCKET_BYTES},
               sizeof(int));
    web->http = evhttp_new(web->base);
    evhttp_bind_listener(web->http, listener);
    announce(web, evconnlistener_get_fd(listener));
    return true;
}

/* Whether it had to leave work undone. */
static bool take_turn(struct web *web) {
    double until = now(web) + TURN_SECONDS;
    bool busy = true;
    for (double time; busy && (time = now(web)) < until;) {
        busy = updates_advance(&web->updates, time);
        busy |= downloads_advance(&web->downloads, time);
        event_base_loop(web->base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    }
    return busy;
}

/* The pause counts from the turn's end. */
static void schedule_turn(struct web *web) {
    event_base_update_cache_time(render_base(web->render));
    event_add(web->timer, &(struct timeval){.tv_usec = PAUSE_MICROSECONDS});
}

static void on_turn(evutil_socket_t unused, short events, void *web) {
    (void)unused, (void)events;
    take_turn(web);
    schedule_turn(web);
}

static bool start(void *context, struct render *render, struct error *error) {
    struct web *web = context;
    web->updates.render = web->render = render;
    web->started_at = now(web);
    web->base = event_base_new();
    if (!listen_on_address(web, error)) {
        event_base_free(web->base);
        return false;
    }
    evhttp_set_allowed_methods(web->http, EVHTTP_REQ_GET);
    evhttp_set_max_headers_size(web->http, MOST_HEADER_BYTES);
    evhttp_set_max_body_size(web->http, 0);
    evhttp_set_timeout(web->http, IDLE_SECONDS);
    evhttp_set_gencb(web->http, on_request, web);
    web->timer = evtimer_new(render_base(render), on_turn, web);
    schedule_turn(web);
    return true;
}

static void frame_begun(void *context) {
    struct web *web = context;
    web->downloads.picture = render_status(web->render).picture;
    web->downloads.changed = true;
    mosaic_begin(&web->updates.mosaic, web->downloads.picture);
}

static void tile_changed(void *context, uint32_t tile) {
    struct web *web = context;
    web->downloads.changed = true;
    mosaic_touch(&web->updates.mosaic, tile);
}

static const char *ending_name(enum render_result result) {
    if (result == RENDER_DONE) {
        return "done";
    }
    return result == RENDER_INTERRUPTED ? "interrupted" : "failed";
}

static volatile sig_atomic_t farewell_is_cut;

static void cut_farewell(int number) {
    (void)number;
    farewell_is_cut = true;
}

static bool is_awaited(const struct web *web) {
    double time = now(web);
    return time < web->started_at + LEAST_LIFE_SECONDS ||
           updates_are_awaited(&web->updates, time) || downloads_are_awaited(&web->downloads, time);
}

/* Serves until the pages have caught up. Signals would go to the render's loop, which has ended. */
static void bid_farewell(struct web *web, double most_seconds) {
    struct sigaction cut = {.sa_handler = cut_farewell}, on_interrupt, on_terminate;
    farewell_is_cut = false;
    sigaction(SIGINT, &cut, &on_interrupt);
    sigaction(SIGTERM, &cut, &on_terminate);
    double until = now(web) + most_seconds;
    do {
        if (!take_turn(web)) {
            usleep(PAUSE_MICROSECONDS);
        }
    } while (!farewell_is_cut && now(web) < until && is_awaited(web));
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
}

static void stop(void *context, enum render_result result) {
    struct web *web = context;
    updates_end(&web->updates, ending_name(result));
    event_free(web->timer);
    bid_farewell(web,
                 result == RENDER_INTERRUPTED ? HASTY_FAREWELL_SECONDS : MOST_FAREWELL_SECONDS);
    updates_free(&web->updates);
    downloads_free(&web->downloads);
    evhttp_free(web->http);
    event_base_free(web->base);
}

struct render_observer web_view(const struct web_address *address) {
    struct web *web = allocate(1, sizeof *web);
    web->address = *address;
    return (struct render_observer){
        .context = web,
        .start = start,
        .frame_begun = frame_begun,
        .tile_changed = tile_changed,
        .stop = stop,
    };
}
