#include "host/base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory) {
    if (!memory) {
        fputs("rayquilt: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *resize(void *items, size_t count, size_t size) {
    return checked(reallocarray(items, count ? count : 1, size));
}

void *extend(void *items, size_t count, size_t size) {
    if ((count & (count - 1)) == 0) {
        items = resize(items, 2 * count, size);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

char *format_text(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

void append_item(char **list, const char *item) {
    char *longer = format_text("%s%s%s", *list, **list ? ", " : "", item);
    free(*list);
    *list = longer;
}
