/* Answers to HTTP requests, whole or in parts. */
#ifndef HOST_VIEW_WEB_HTTP_H
#define HOST_VIEW_WEB_HTTP_H

#include <event2/buffer.h>
#include <event2/http.h>
#include <jansson.h>
#include <stdbool.h>

/* A long answer goes out in parts of about this size, each when the last has left. So that is all
 * the memory that a client takes by not reading. libevent writes 16 KiB at a time. */
#define HTTP_PART_BYTES 16000U

/* How long the tool, once it has finished, stays for a client that shows no sign of life. */
#define HTTP_GRACE_SECONDS 3.0

/* Sends the request's output buffer. */
void http_reply(struct evhttp_request *request, int code, const char *type);

/* The text is not copied, so it must last. */
void http_reply_text(struct evhttp_request *request, int code, const char *type, const char *text);

/* Takes the object. */
void http_add_json_line(struct evbuffer *buffer, json_t *object);

/* Starts an answer in parts. evhttp_send_reply_end() must follow, even if the client has gone. */
void http_begin(struct evhttp_request *request, const char *type);

bool http_is_gone(struct evhttp_request *request);

/* Whether the client is there, and all that was sent to it has left. */
bool http_is_drained(struct evhttp_request *request);

/* Takes the buffer. */
void http_send_part(struct evhttp_request *request, struct evbuffer *part);

#endif
