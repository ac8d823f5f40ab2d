#include "host/base/error.h"

#include <stdio.h>

struct error error_of(const char *format, va_list arguments) {
    struct error error;
    vsnprintf(error.text, sizeof error.text, format, arguments);
    return error;
}

bool fail(struct error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error message = error_of(format, arguments);
    va_end(arguments);
    *error = message;
    return false;
}
