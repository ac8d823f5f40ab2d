/* Notes which line each part of a compiled scene comes from, and makes a source map of that. */
#ifndef HOST_SCENE_PACK_SOURCE_MAP_H
#define HOST_SCENE_PACK_SOURCE_MAP_H

#include "core/scene/format.h"
#include "host/explain/source_map.h"
#include "host/scene/model/model.h"

struct citation {
    const char *word; /* of the scene language; a constant */
    unsigned line;    /* as in location.h */
};

struct citation cite_shape(const struct shape *shape);

struct source_notes {
    struct source_note {
        uint32_t start, end;
        struct citation citation;
    } * at;
    size_t count;
};

/* For the bytes from `start` up to `end`, which follow all that are noted so far. */
void note_source(struct source_notes *notes, size_t start, size_t end, struct citation citation);

/* The notes on records count from the first of those. Release with free(). */
struct source_map *source_map_build(const struct model *model, const struct transform *space,
                                    const struct source_notes *data,
                                    const struct source_notes *records, const rq_header *header);

/* A copy for other people, who get the files' names only. Release with free(). */
struct source_map *source_map_without_folders(const struct source_map *map);

#endif
