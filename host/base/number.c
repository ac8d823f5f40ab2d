#include "host/base/number.h"

#include <ctype.h>
#include <stdlib.h>

const char *scan_count(const char *text, uint32_t most, uint32_t *count) {
    char *rest = NULL;
    unsigned long long value = strtoull(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || value < 1 || value > most) {
        return NULL;
    }
    *count = (uint32_t)value;
    return rest;
}

bool parse_count(const char *text, uint32_t most, uint32_t *count) {
    const char *rest = scan_count(text, most, count);
    return rest && !*rest;
}

bool parse_real(const char *text, double least, double most, double *real) {
    char *rest = NULL;
    *real = strtod(text, &rest);
    bool plain = isdigit((unsigned char)*text) || *text == '.';
    return plain && !*rest && *real >= least && *real <= most;
}
