#include "host/base/number.h"

#include <ctype.h>
#include <stdlib.h>

static const char *scan_whole(const char *text, uint32_t least, uint32_t most, uint32_t *whole) {
    char *rest = NULL;
    unsigned long long value = strtoull(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || value < least || value > most) {
        return NULL;
    }
    *whole = (uint32_t)value;
    return rest;
}

const char *scan_count(const char *text, uint32_t most, uint32_t *count) {
    return scan_whole(text, 1, most, count);
}

const char *scan_index(const char *text, uint32_t count, uint32_t *index) {
    return scan_whole(text, 0, count - 1, index);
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
