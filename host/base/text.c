#include "host/base/text.h"

#include "host/base/error.h"
#include "host/base/memory.h"
#include <locale.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* The marks that make a terminal show the rest of a line backwards. */
static bool reorders_text(wchar_t character) {
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

/* Measures the first character. Its width is negative if it must not be shown. */
static int measure(const char *text, size_t *bytes) {
    wchar_t character = 0;
    *bytes = mbrtowc(&character, text, MB_CUR_MAX, &(mbstate_t){0});
    if (*bytes > MB_CUR_MAX) {
        *bytes = 1;
        return -1;
    }
    return reorders_text(character) ? -1 : wcwidth(character);
}

char *printable_within(const char *text, size_t *columns) {
    static locale_t utf8;
    if (!utf8) {
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    }
    locale_t previous = uselocale(utf8);
    char *result = allocate(strlen(text) + 1, 1);
    char *end = result;
    for (size_t bytes = 0; *text; text += bytes) {
        int width = measure(text, &bytes);
        size_t filled = width < 0 ? 1 : (size_t)width;
        if (filled > *columns) {
            break;
        }
        *columns -= filled;
        end = width < 0 ? mempcpy(end, "?", 1) : mempcpy(end, text, bytes);
    }
    uselocale(previous);
    return result;
}

char *printable(const char *text) {
    return printable_within(text, &(size_t){SIZE_MAX});
}

void say(const char *format, ...) {
    struct error message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    const char *prefix = "rayquilt: ";
    for (char *rest = message.text; rest; prefix = "  ") {
        char *line = printable(strsep(&rest, "\n"));
        fprintf(stderr, "%s%s\n", prefix, line);
        free(line);
    }
}
