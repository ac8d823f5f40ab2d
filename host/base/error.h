/* How the host's functions fail: they return false or NULL, and leave a message for the user. */
#ifndef HOST_BASE_ERROR_H
#define HOST_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>

/* What happened, where, and what to try. No "rayquilt:" in front and no newline behind. */
struct error {
    char text[2048];
};

struct error error_of(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* Writes the message and returns false. An argument may be the error's own text. */
bool fail(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
