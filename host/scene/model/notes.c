#include "host/scene/model/notes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/base/error.h"
#include "host/base/text.h"

bool add_note(struct notes *notes, const char *format, ...) {
    if (notes->count == MAX_NOTES) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    struct error note = error_of(format, arguments);
    va_end(arguments);
    note.text[NOTE_BYTES - 1] = '\0';
    char *line = printable(note.text);
    bool fresh = true;
    for (size_t i = 0; i < notes->count; i++) {
        fresh &= strcmp(notes->lines[i], line) != 0;
    }
    if (fresh) {
        bool last = notes->count + 1 == MAX_NOTES;
        snprintf(notes->lines[notes->count++], NOTE_BYTES, "%s",
                 last ? "further notes on this scene are not shown" : line);
    }
    free(line);
    return fresh;
}
