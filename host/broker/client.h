/* A connection to the broker, in an event loop, that comes back whenever it is lost. Topics here
 * lie below the quilt's. Nothing is retained or queued: the wire protocol recovers from any loss.
 */
#ifndef HOST_BROKER_CLIENT_H
#define HOST_BROKER_CLIENT_H

#include "host/broker/settings.h"
#include <stddef.h>

struct event_base;
struct client;

/* All are called from the event loop only, never from within a function below. */
struct client_handler {
    void *context;
    /* Each time anew, with no subscriptions. */
    void (*connected)(void *context);
    /* There is no connection, for another reason than the last. Attempts go on. It is `hopeless` if
     * the broker has turned this client down, or its certificate is bad, from the start. */
    void (*trouble)(void *context, const char *text, bool hopeless);
    void (*received)(void *context, const char *topic, const void *bytes, size_t size);
};

/* When the client ends, in whatever way, an empty message goes to IDENTITY/`last_topic`, unless
 * that is NULL. */
struct client *client_new(struct event_base *base, const struct broker_settings *settings,
                          const char *last_topic, struct client_handler handler,
                          struct error *error);
void client_free(struct client *client);

/* Random, and fit for a topic. */
const char *client_identity(const struct client *client);

/* Without a connection, these do nothing. */
void client_subscribe(struct client *client, const char *pattern);
void client_publish(struct client *client, const char *topic, const void *bytes, size_t size);

#endif
