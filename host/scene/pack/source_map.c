#include "host/scene/pack/source_map.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/base/text.h"
#include "host/scene/model/location.h"
#include "host/scene/pack/bytes.h"

/* Several words may make one kind of shape. */
static const char *word_of(const struct shape *shape) {
#define AS_NAME(KIND, name, data) #name,
    static const char *const kinds[] = {SHAPE_KINDS(AS_NAME)};
    static const char *const operations[] = {[CSG_UNION] = "union",
                                             [CSG_INTERSECTION] = "intersection",
                                             [CSG_DIFFERENCE] = "difference"};
    if (shape->kind == SHAPE_CONE && shape->cone.radii[0] == shape->cone.radii[1]) {
        return "cylinder";
    }
    if (shape->kind == SHAPE_LATHE && shape->lathe.tube > 0) {
        return "torus";
    }
    if (shape->kind == SHAPE_PATCHES) {
        return "patch";
    }
    return shape->kind == SHAPE_CSG ? operations[shape->csg.operation] : kinds[shape->kind];
}

struct citation cite_shape(const struct shape *shape) {
    return (struct citation){word_of(shape), shape->line};
}

void note_source(struct source_notes *notes, size_t start, size_t end, struct citation citation) {
    struct source_note *last = notes->count > 0 ? &notes->at[notes->count - 1] : NULL;
    if (last && last->citation.line == citation.line && last->citation.word == citation.word) {
        last->end = (uint32_t)end;
    } else {
        *APPEND(notes->at, notes->count) =
            (struct source_note){(uint32_t)start, (uint32_t)end, citation};
    }
}

static uint32_t share_text(struct bytes *block, const char *text) {
    char *clean = printable(text);
    uint32_t offset = bytes_share(block, clean, strlen(clean) + 1);
    free(clean);
    return offset;
}

static void add_spans(struct bytes *block, const struct model *model,
                      const struct source_notes *notes, uint32_t base) {
    for (size_t i = 0; i < notes->count; i++) {
        const struct source_note *note = &notes->at[i];
        struct location place = locate_line(model, note->citation.line);
        struct source_span span = {base + note->start, base + note->end, .line = place.line};
        span.word = share_text(block, note->citation.word);
        span.file = share_text(block, place.path ? place.path : "");
        struct source_map *map = bytes_at(block, 0);
        map->spans[map->count++] = span;
    }
}

struct source_map *source_map_build(const struct model *model, const struct transform *space,
                                    const struct source_notes *data,
                                    const struct source_notes *records, const rq_header *header) {
    size_t size =
        sizeof(struct source_map) + (data->count + records->count) * sizeof(struct source_span);
    struct source_map *map = allocate(1, size);
    *map = (struct source_map){.origin = {space->move.x, space->move.y, space->move.z},
                               .scale = space->scale};
    struct bytes block = {0};
    bytes_add(&block, map, size);
    add_spans(&block, model, data, 0);
    add_spans(&block, model, records, header->shapes);
    map = memcpy(resize(map, block.size, 1), block.data, block.size);
    map->size = (uint32_t)block.size;
    bytes_free(&block);
    return map;
}

struct source_map *source_map_without_folders(const struct source_map *map) {
    struct source_map *copy = memcpy(allocate(1, map->size), map, map->size);
    for (uint32_t i = 0; i < map->count; i++) {
        const char *path = source_map_text(map, map->spans[i].file);
        strncpy((char *)copy + map->spans[i].file, path_name(path), strlen(path));
    }
    return copy;
}
