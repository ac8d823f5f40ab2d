/* Where the MQTT broker is, and how to be let in. */
#ifndef HOST_BROKER_SETTINGS_H
#define HOST_BROKER_SETTINGS_H

#include "host/base/error.h"
#include <stdint.h>

#define BROKER_NAME_BYTES 256
#define BROKER_PASSWORD_VARIABLE "RAYQUILT_PASSWORD"

struct broker_settings {
    char host[BROKER_NAME_BYTES];
    char user[BROKER_NAME_BYTES]; /* empty for none */
    char quilt[BROKER_NAME_BYTES];
    uint16_t port;
    bool secure;
    const char *ca_file, *password_file; /* may be NULL */
};

/* Reads mqtt[s]://[USER@]HOST[:PORT]/QUILT. Errors never repeat it, as it may hold a password. */
bool broker_parse(struct broker_settings *settings, const char *url, const char *ca_file,
                  const char *password_file, struct error *error);

/* The file's first line or else the variable, to release with free(); NULL if there is neither. */
bool broker_password(const struct broker_settings *settings, char **password, struct error *error);

#endif
