/* A scene's `line` is one number, though a script may include others: each file's lines are
 * numbered on from those of the files that were read before it. */
#ifndef HOST_SCENE_MODEL_LOCATION_H
#define HOST_SCENE_MODEL_LOCATION_H

#include "host/scene/confine/confine.h"
#include "host/scene/model/model.h"

struct script_file {
    const char *path;
    const char *text; /* only in the process that reads it */
    size_t size;
    unsigned lines_before;
    const struct script_file *previous;
};

/* Keeps the text, and copies the path. */
const struct script_file *model_add_script(struct model *model, const char *path, const char *text,
                                           size_t size);

/* NULL for line 0, or if the scene is no script. */
const struct script_file *script_of_line(const struct model *model, unsigned line);

struct location locate_line(const struct model *model, unsigned line);

/* "line 3", for a message about the line `about`, or "line 3 of FILE" if that is another file. */
struct error cite_line(const struct model *model, unsigned line, unsigned about);

#endif
