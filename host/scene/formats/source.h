/* The files that a scene comes from. */
#ifndef HOST_SCENE_FORMATS_SOURCE_H
#define HOST_SCENE_FORMATS_SOURCE_H

#include "host/base/error.h"
#include "host/base/hash.h"
#include "host/scene/model/model.h"

struct source {
    char *bytes; /* with a zero behind them; release with free() */
    size_t size;
};

/* Reads a whole file, less any byte-order mark, and adds it to the model's `source_hash`. */
bool source_load(struct model *model, const char *path, struct source *source, struct error *error);

/* The same for a file whose first bytes may be anything. */
bool source_load_binary(struct model *model, const char *path, struct source *source,
                        struct error *error);

/* Notes a file that is about to be looked for, so that --watch sees it come or change. The two
 * above do so themselves. */
void source_note(struct model *model, const char *path);

/* Adds to the hash what else decides the scene, such as an option. */
void source_hash_text(struct model *model, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
