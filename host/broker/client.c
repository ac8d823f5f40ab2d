#include "host/broker/client.h"

#include "host/base/memory.h"
#include "host/broker/topics.h"
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <inttypes.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEPALIVE_SECONDS 10
#define TICK_MICROSECONDS 50000
#define TICKS_BETWEEN_ATTEMPTS 20

enum stage {
    STAGE_RESTING,
    STAGE_DIALLING, /* the library belongs to the thread that waits for DNS and TCP */
    STAGE_GREETING,
    STAGE_CONNECTED
};

struct client {
    struct broker_settings settings;
    struct client_handler handler;
    struct mosquitto *library;
    char *identity, *prefix, *last_topic;
    struct event_base *base;
    struct event *tick, *readable, *writable;
    enum stage stage;
    pthread_t dialler;
    int dial_result, dial_errno;
    unsigned rest_ticks;
    bool ever_connected;
    struct error refusal; /* of this attempt, by the broker or by TLS; empty if none */
    struct error last_trouble;
};

static const char *explain(int result, int cause) {
    if (result == MOSQ_ERR_EAI) {
        return "its name is unknown";
    }
    return result == MOSQ_ERR_ERRNO ? strerror(cause) : "the connection has ended";
}

static void hang_up(struct client *client, int result, int cause) {
    if (client->readable) {
        event_free(client->readable);
        event_free(client->writable);
        client->readable = client->writable = NULL;
    }
    bool refused = *client->refusal.text && client->stage != STAGE_CONNECTED;
    client->stage = STAGE_RESTING;
    client->rest_ticks = TICKS_BETWEEN_ATTEMPTS;

    const struct broker_settings *settings = &client->settings;
    struct error trouble;
    if (refused) {
        fail(&trouble, "cannot use the broker at %s:%u: %s", settings->host, settings->port,
             client->refusal.text);
    } else {
        fail(&trouble, "no contact with the broker at %s:%u: %s; still trying", settings->host,
             settings->port, explain(result, cause));
    }
    if (strcmp(trouble.text, client->last_trouble.text) != 0) {
        client->last_trouble = trouble;
        client->handler.trouble(client->handler.context, trouble.text,
                                refused && !client->ever_connected);
    }
}

static void on_socket(evutil_socket_t socket, short events, void *context) {
    (void)socket;
    (void)events;
    struct client *client = context;
    int result = mosquitto_loop(client->library, 0, 1);
    if (result != MOSQ_ERR_SUCCESS || mosquitto_socket(client->library) < 0) {
        hang_up(client, result, errno);
    } else if (mosquitto_want_write(client->library)) {
        event_add(client->writable, NULL);
    }
}

/* The library's own asynchronous connect waits for DNS, and tries only a host's first address. */
static void *dial(void *context) {
    struct client *client = context;
    client->dial_result = mosquitto_connect(client->library, client->settings.host,
                                            client->settings.port, KEEPALIVE_SECONDS);
    client->dial_errno = errno;
    return NULL;
}

static void finish_dialling(struct client *client) {
    if (client->dial_result != MOSQ_ERR_SUCCESS) {
        hang_up(client, client->dial_result, client->dial_errno);
        return;
    }
    int socket = mosquitto_socket(client->library);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    client->stage = STAGE_GREETING;
    client->readable = event_new(client->base, socket, EV_READ | EV_PERSIST, on_socket, client);
    client->writable = event_new(client->base, socket, EV_WRITE, on_socket, client);
    event_add(client->readable, NULL);
    event_add(client->writable, NULL);
}

static void on_tick(evutil_socket_t unused, short events, void *context) {
    struct client *client = context;
    if (client->stage == STAGE_DIALLING) {
        if (pthread_tryjoin_np(client->dialler, NULL) == 0) {
            finish_dialling(client);
        }
    } else if (client->stage != STAGE_RESTING) {
        on_socket(unused, events, client); /* for the keep-alive */
    } else if (client->rest_ticks > 0) {
        client->rest_ticks--;
    } else {
        *client->refusal.text = '\0';
        if (pthread_create(&client->dialler, NULL, dial, client) == 0) {
            client->stage = STAGE_DIALLING;
        }
    }
}

static void on_answer(struct mosquitto *library, void *context, int code) {
    (void)library;
    struct client *client = context;
    if (code == CONNACK_ACCEPTED) {
        client->stage = STAGE_CONNECTED;
        client->ever_connected = true;
        *client->last_trouble.text = '\0';
        client->handler.connected(client->handler.context);
    } else if (code != CONNACK_REFUSED_SERVER_UNAVAILABLE) {
        fail(&client->refusal,
             "%s Check the USER in the URL, and $" BROKER_PASSWORD_VARIABLE " or --password-file.",
             mosquitto_connack_string(code));
    }
}

/* Only its log tells a bad certificate from a broken connection. */
static void on_log(struct mosquitto *library, void *context, int level, const char *text) {
    (void)library;
    struct client *client = context;
    if (level == MOSQ_LOG_ERR && !*client->refusal.text && !strstr(text, "unexpected eof")) {
        fail(&client->refusal,
             "TLS failed (%s). Its certificate must name that host, and be signed by an authority "
             "of this system or of --ca-file.",
             text);
    }
}

static void on_message(struct mosquitto *library, void *context,
                       const struct mosquitto_message *message) {
    (void)library;
    struct client *client = context;
    size_t length = strlen(client->prefix);
    if (strncmp(message->topic, client->prefix, length) == 0) {
        client->handler.received(client->handler.context, message->topic + length,
                                 message->payload ? message->payload : "",
                                 (size_t)message->payloadlen);
    }
}

static bool secure(struct client *client, struct error *error) {
    const struct broker_settings *settings = &client->settings;
    if (settings->ca_file) {
        return mosquitto_tls_set(client->library, settings->ca_file, NULL, NULL, NULL, NULL) ==
                   MOSQ_ERR_SUCCESS ||
               fail(error, "cannot read the certificates in %s: %s", settings->ca_file,
                    strerror(errno));
    }
    return !settings->secure ||
           mosquitto_int_option(client->library, MOSQ_OPT_TLS_USE_OS_CERTS, 1) ==
               MOSQ_ERR_SUCCESS ||
           fail(error, "this libmosquitto cannot use the system's certificates; give --ca-file");
}

static bool configure(struct client *client, struct error *error) {
    struct mosquitto *library = client->library;
    char *password = NULL;
    if (!library) {
        return fail(error, "cannot start libmosquitto: %s", strerror(errno));
    }
    if (!secure(client, error) || !broker_password(&client->settings, &password, error)) {
        return false;
    }
    if (*client->settings.user) {
        mosquitto_username_pw_set(library, client->settings.user, password);
    }
    free(password);
    if (client->last_topic) {
        mosquitto_will_set(library, client->last_topic, 0, NULL, 0, false);
    }
    mosquitto_threaded_set(library, true); /* so publishing only queues, and calls nothing back */
    mosquitto_int_option(library, MOSQ_OPT_TCP_NODELAY, 1);
    mosquitto_connect_callback_set(library, on_answer);
    mosquitto_message_callback_set(library, on_message);
    mosquitto_log_callback_set(library, client->settings.secure ? on_log : NULL);
    return true;
}

struct client *client_new(struct event_base *base, const struct broker_settings *settings,
                          const char *last_topic, struct client_handler handler,
                          struct error *error) {
    uint64_t random = 0;
    evutil_secure_rng_get_bytes(&random, sizeof random);
    struct client *client = allocate(1, sizeof *client);
    client->settings = *settings;
    client->handler = handler;
    client->base = base;
    client->identity = format_text("%016" PRIx64, random);
    client->prefix = format_text(TOPIC_ROOT "/%s/", settings->quilt);
    if (last_topic) {
        client->last_topic = format_text("%s%s/%s", client->prefix, client->identity, last_topic);
    }
    mosquitto_lib_init();
    client->library = mosquitto_new(client->identity, true, client);
    client->tick = event_new(base, -1, EV_PERSIST, on_tick, client);
    event_add(client->tick, &(struct timeval){.tv_usec = TICK_MICROSECONDS});
    if (!configure(client, error)) {
        client_free(client);
        return NULL;
    }
    return client;
}

void client_free(struct client *client) {
    if (client->stage == STAGE_DIALLING) {
        pthread_cancel(client->dialler);
        pthread_join(client->dialler, NULL);
    }
    if (client->readable) {
        event_free(client->readable);
        event_free(client->writable);
    }
    if (client->stage == STAGE_CONNECTED) {
        if (client->last_topic) { /* the broker drops the will of a client that says goodbye */
            mosquitto_publish(client->library, NULL, client->last_topic, 0, NULL, 0, false);
        }
        mosquitto_disconnect(client->library);
        mosquitto_loop_write(client->library, 1);
    }
    event_free(client->tick);
    mosquitto_destroy(client->library);
    mosquitto_lib_cleanup();
    free(client->identity);
    free(client->prefix);
    free(client->last_topic);
    free(client);
}

const char *client_identity(const struct client *client) {
    return client->identity;
}

void client_subscribe(struct client *client, const char *pattern) {
    if (client->stage == STAGE_CONNECTED) {
        char *whole = format_text("%s%s", client->prefix, pattern);
        mosquitto_subscribe(client->library, NULL, whole, 0);
        event_add(client->writable, NULL);
        free(whole);
    }
}

void client_publish(struct client *client, const char *topic, const void *bytes, size_t size) {
    if (client->stage == STAGE_CONNECTED) {
        char *whole = format_text("%s%s", client->prefix, topic);
        mosquitto_publish(client->library, NULL, whole, (int)size, bytes, 0, false);
        event_add(client->writable, NULL);
        free(whole);
    }
}
