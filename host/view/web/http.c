#include "host/view/web/http.h"

#include <event2/bufferevent.h>
#include <stdlib.h>
#include <string.h>

static void add_headers(struct evhttp_request *request, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Content-Type", type);
    evhttp_add_header(headers, "Cache-Control", "no-store");
    evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
    evhttp_add_header(headers, "Content-Security-Policy", "default-src 'self'");
    evhttp_add_header(headers, "Cross-Origin-Resource-Policy", "same-origin");
}

void http_reply(struct evhttp_request *request, int code, const char *type) {
    add_headers(request, type);
    evhttp_send_reply(request, code, NULL, NULL);
}

void http_reply_text(struct evhttp_request *request, int code, const char *type, const char *text) {
    evbuffer_add_reference(evhttp_request_get_output_buffer(request), text, strlen(text), NULL,
                           NULL);
    http_reply(request, code, type);
}

void http_add_json_line(struct evbuffer *buffer, json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(6));
    evbuffer_add_printf(buffer, "%s\n", text);
    free(text);
    json_decref(object);
}

/* Without a length, only the connection's end can end an answer to HTTP/1.0. */
void http_begin(struct evhttp_request *request, const char *type) {
    struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *connection = evhttp_find_header(headers, "Connection");
    if (connection && strcasecmp(connection, "keep-alive") == 0) {
        evhttp_remove_header(headers, "Connection");
    }
    add_headers(request, type);
    evhttp_send_reply_start(request, HTTP_OK, NULL);
}

bool http_is_gone(struct evhttp_request *request) {
    return evhttp_request_get_connection(request) == NULL;
}

bool http_is_drained(struct evhttp_request *request) {
    struct evhttp_connection *connection = evhttp_request_get_connection(request);
    return connection && evbuffer_get_length(bufferevent_get_output(
                             evhttp_connection_get_bufferevent(connection))) == 0;
}

void http_send_part(struct evhttp_request *request, struct evbuffer *part) {
    evhttp_send_reply_chunk(request, part);
    evbuffer_free(part);
}
