#include "host/flash/shell.h"

#include "host/base/memory.h"
#include "host/base/text.h"
#include <stdlib.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_"
#define QUOTED_QUOTE "'\\''"

static char *append_word(char *end, const char *word) {
    if (*word && word[strspn(word, PLAIN)] == '\0') {
        return stpcpy(end, word);
    }
    *end++ = '\'';
    for (; *word; word++) {
        end = *word == '\'' ? stpcpy(end, QUOTED_QUOTE) : mempcpy(end, word, 1);
    }
    return stpcpy(end, "'");
}

char *shell_command(const char *const *words) {
    size_t room = 1;
    for (const char *const *word = words; *word; word++) {
        room += strlen(*word) * strlen(QUOTED_QUOTE) + strlen(" ''");
    }
    char *command = allocate(room, 1);
    for (char *end = command; *words; words++) {
        end = append_word(end == command ? end : stpcpy(end, " "), *words);
    }
    char *safe = printable(command);
    free(command);
    return safe;
}
