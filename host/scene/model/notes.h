/* Remarks about a scene that can be drawn, but perhaps not as its author meant: something in a file
 * was left out, or the picture is bound to be dark. */
#ifndef HOST_SCENE_MODEL_NOTES_H
#define HOST_SCENE_MODEL_NOTES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_NOTES = 16,
    NOTE_BYTES = 1024
};

/* A plain value, so that it can be copied out of the process that reads a scene. */
struct notes {
    char lines[MAX_NOTES][NOTE_BYTES]; /* each is fit for a terminal */
    size_t count;
};

/* Adds a line such as "FILE:LINE: what happened; what to try", unless it is there already. The last
 * that fits says that there are more. True if `count` has grown. */
bool add_note(struct notes *notes, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
