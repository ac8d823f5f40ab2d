#include "host/broker/settings.h"

#include "host/base/memory.h"
#include <errno.h>
#include <event2/http.h>
#include <mosquitto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_PORT 1883
#define SECURE_PORT 8883
#define MOST_PASSWORD_BYTES 8192
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool refuse_url(const char *reason, struct error *error) {
    return fail(error, "--broker takes mqtt[s]://[USER@]HOST[:PORT]/QUILT, but %s", reason);
}

/* Undoes the %-escapes. False if the result is too long, or is not text that MQTT takes. */
static bool decode(char name[BROKER_NAME_BYTES], const char *text) {
    size_t length = 0;
    char *decoded = evhttp_uridecode(text ? text : "", false, &length);
    bool valid = decoded && length < BROKER_NAME_BYTES &&
                 mosquitto_validate_utf8(decoded, (int)length) == MOSQ_ERR_SUCCESS;
    snprintf(name, BROKER_NAME_BYTES, "%s", valid ? decoded : "");
    free(decoded);
    return valid;
}

static bool read_place(struct broker_settings *settings, const struct evhttp_uri *uri,
                       struct error *error) {
    const char *scheme = evhttp_uri_get_scheme(uri);
    settings->secure = scheme && strcasecmp(scheme, "mqtts") == 0;
    if (!settings->secure && !(scheme && strcasecmp(scheme, "mqtt") == 0)) {
        return refuse_url("this starts with neither mqtt:// nor mqtts://", error);
    }
    char host[BROKER_NAME_BYTES];
    int port = evhttp_uri_get_port(uri);
    if (!decode(host, evhttp_uri_get_host(uri)) || !*host || port == 0) {
        return refuse_url("this has no valid host and port", error);
    }
    const char *bare = host + (*host == '[');
    snprintf(settings->host, sizeof settings->host, "%.*s", (int)strcspn(bare, "]"), bare);
    int usual_port = settings->secure ? SECURE_PORT : PLAIN_PORT;
    settings->port = (uint16_t)(port < 0 ? usual_port : port);
    return true;
}

static bool read_names(struct broker_settings *settings, const struct evhttp_uri *uri,
                       struct error *error) {
    const char *user = evhttp_uri_get_userinfo(uri);
    if (user && strchr(user, ':')) {
        return fail(error, "every user of this machine can read a password on the command line; "
                           "put it in $" BROKER_PASSWORD_VARIABLE " or in --password-file FILE");
    }
    const char *path = evhttp_uri_get_path(uri);
    if (!decode(settings->user, user) || !decode(settings->quilt, path + (*path == '/'))) {
        return refuse_url("USER and QUILT must be text of at most 255 bytes", error);
    }
    size_t length = strlen(settings->quilt);
    while (length > 0 && settings->quilt[length - 1] == '/') {
        settings->quilt[--length] = '\0';
    }
    if (length == 0) {
        return refuse_url("this names no QUILT; choose any word for stations and render", error);
    }
    if (strpbrk(settings->quilt, "+#") || evhttp_uri_get_query(uri) ||
        evhttp_uri_get_fragment(uri)) {
        return refuse_url("QUILT cannot hold +, # or ?", error);
    }
    return true;
}

bool broker_parse(struct broker_settings *settings, const char *url, const char *ca_file,
                  const char *password_file, struct error *error) {
    *settings = (struct broker_settings){.ca_file = ca_file, .password_file = password_file};
    struct evhttp_uri *uri = evhttp_uri_parse_with_flags(url, EVHTTP_URI_NONCONFORMANT);
    if (!uri) {
        return refuse_url("this is no such URL; write an @ within USER as %40", error);
    }
    bool valid = read_place(settings, uri, error) && read_names(settings, uri, error);
    evhttp_uri_free(uri);
    if (valid && ca_file && !settings->secure) {
        return fail(error, "--ca-file is for mqtts://, and mqtt:// is not encrypted");
    }
    if (valid && password_file && !*settings->user) {
        return fail(error, "--password-file needs a user in the URL: mqtts://USER@HOST/QUILT");
    }
    return valid;
}

bool broker_password(const struct broker_settings *settings, char **password, struct error *error) {
    const char *path = settings->password_file;
    if (!path) {
        const char *variable = getenv(BROKER_PASSWORD_VARIABLE);
        *password = variable ? format_text("%s", variable) : NULL;
        return true;
    }
    FILE *file = fopen(path, "re");
    if (!file) {
        return fail(error, "cannot read the password in %s: %s", path, strerror(errno));
    }
    char line[MOST_PASSWORD_BYTES + 1] = "";
    bool read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    size_t mark = strlen(BYTE_ORDER_MARK);
    const char *start = strncmp(line, BYTE_ORDER_MARK, mark) == 0 ? line + mark : line;
    int length = (int)strcspn(start, "\r\n");
    if (!read || length == 0 || start + length == line + MOST_PASSWORD_BYTES) {
        return fail(error, "the first line of %s must be a password of under %d bytes", path,
                    MOST_PASSWORD_BYTES);
    }
    *password = format_text("%.*s", length, start);
    return true;
}
