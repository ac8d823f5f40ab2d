#include "host/view/web.h"

#include "host/base/memory.h"
#include "host/base/number.h"
#include "host/view/mosaic.h"
#include "host/view/page.h"
#include "host/view/status.h"
#include <arpa/inet.h>
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <event2/listener.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HTTP_FORBIDDEN 403
#define MOST_HEADER_BYTES 16384
#define IDLE_SECONDS 60

/* The server has an event loop of its own, which the render's loop turns at this interval. That
 * paces the pages, which ask again as soon as they are answered, and it lets the server outlast
 * the render for long enough that they all learn of its end. */
#define TURN_MICROSECONDS 50000
#define UPDATE_MICROSECONDS 150000
#define FAREWELL_SECONDS 1

struct web {
    struct web_address address;
    struct render *render;
    struct event_base *base;
    struct evhttp *http;
    struct event *timer;
    struct mosaic mosaic;
    bool loopback;      /* only this machine can connect */
    bool watched;       /* a page has asked for updates */
    const char *ending; /* NULL while the render runs */
};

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

static void reply(struct evhttp_request *request, int code, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "Cache-Control", "no-store");
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Content-Security-Policy", "default-src 'self'");
    evhttp_add_header(headers, "Cross-Origin-Resource-Policy", "same-origin");
    evhttp_send_reply(request, code, NULL, NULL);
}

static void reply_text(struct evhttp_request *request, int code, const char *type,
                       const char *text) {
    evbuffer_add(evhttp_request_get_output_buffer(request), text, strlen(text));
    reply(request, code, type);
}

static void add_json_line(struct evhttp_request *request, json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(6));
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", text);
    free(text);
    json_decref(object);
}

static uint64_t requested_since(struct evhttp_request *request) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    struct evkeyvalq fields;
    evhttp_parse_query_str(query ? query : "", &fields);
    const char *text = evhttp_find_header(&fields, "since");
    uint64_t since = text ? strtoull(text, NULL, 10) : 0;
    evhttp_clear_headers(&fields);
    return since;
}

struct pending_update {
    struct web *web;
    struct evhttp_request *request;
};

/* The status on one line, and then the cells. libevent keeps a request whose page has gone. */
static void send_update(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    struct pending_update *update = context;
    const struct mosaic *mosaic = &update->web->mosaic;
    json_t *status = status_describe(update->web->render, update->web->ending);
    json_object_update_new(status, json_pack("{sI sI sI}", "begun", (json_int_t)mosaic->begun,
                                             "clock", (json_int_t)mosaic->clock, "scale",
                                             (json_int_t)mosaic->scale));
    add_json_line(update->request, status);
    mosaic_write(mosaic, requested_since(update->request),
                 evhttp_request_get_output_buffer(update->request));
    reply(update->request, HTTP_OK, "application/octet-stream");
    free(update);
}

static void schedule_update(struct web *web, struct evhttp_request *request) {
    struct pending_update *update = allocate(1, sizeof *update);
    *update = (struct pending_update){web, request};
    struct timeval delay = {.tv_usec = web->ending ? 0 : UPDATE_MICROSECONDS};
    event_base_once(web->base, -1, EV_TIMEOUT, send_update, update, &delay);
    web->watched = true;
}

static void send_picture(struct web *web, struct evhttp_request *request) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    struct error error;
    bool written = stream && picture_write_png(web->mosaic.picture, stream, &error);
    if (stream && fclose(stream) == 0 && written) {
        evbuffer_add(evhttp_request_get_output_buffer(request), bytes, size);
        reply(request, HTTP_OK, "image/png");
    } else {
        reply_text(request, HTTP_INTERNAL, "text/plain", "The picture does not fit in memory.\n");
    }
    free(bytes);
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
    const struct page_file *file = page_find(route);
    if (web->loopback && !is_trusted_host(web, evhttp_request_get_host(request))) {
        reply_text(request, HTTP_FORBIDDEN, "text/plain", "Ask for this page as localhost.\n");
    } else if (file) {
        reply_text(request, HTTP_OK, file->type, file->text);
    } else if (strcmp(route, "/status.json") == 0) {
        add_json_line(request, status_describe(web->render, web->ending));
        reply(request, HTTP_OK, "application/json");
    } else if (strcmp(route, "/update") == 0) {
        schedule_update(web, request);
    } else if (strcmp(route, "/quilt.png") == 0) {
        send_picture(web, request);
    } else {
        reply_text(request, HTTP_NOTFOUND, "text/plain", "The quilt is at /.\n");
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
    web->http = evhttp_new(web->base);
    evhttp_bind_listener(web->http, listener);
    announce(web, evconnlistener_get_fd(listener));
    return true;
}

static void turn(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    event_base_loop(context, EVLOOP_NONBLOCK);
}

static bool start(void *context, struct render *render, struct error *error) {
    struct web *web = context;
    web->render = render;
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
    web->timer = event_new(render_base(render), -1, EV_PERSIST, turn, web->base);
    event_add(web->timer, &(struct timeval){.tv_usec = TURN_MICROSECONDS});
    return true;
}

static void frame_begun(void *context) {
    struct web *web = context;
    mosaic_begin(&web->mosaic, render_status(web->render).picture);
}

static void tile_changed(void *context, uint32_t tile) {
    struct web *web = context;
    mosaic_touch(&web->mosaic, tile);
}

static const char *ending_name(enum render_result result) {
    if (result == RENDER_DONE) {
        return "done";
    }
    return result == RENDER_INTERRUPTED ? "interrupted" : "failed";
}

static void stop(void *context, enum render_result result) {
    struct web *web = context;
    web->ending = ending_name(result);
    event_free(web->timer);
    if (web->watched) {
        event_base_loopexit(web->base, &(struct timeval){.tv_sec = FAREWELL_SECONDS});
        event_base_dispatch(web->base);
    }
    evhttp_free(web->http);
    event_base_free(web->base);
    mosaic_free(&web->mosaic);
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
