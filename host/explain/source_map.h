/* What leads from a compiled scene back to its author's units and lines. It is one block without
 * pointers, so that it can be copied anywhere, as into a browser. */
#ifndef HOST_EXPLAIN_SOURCE_MAP_H
#define HOST_EXPLAIN_SOURCE_MAP_H

#include <stdint.h>

/* The bytes of the compiled scene that one shape or light became. */
struct source_span {
    uint32_t start, end;
    uint32_t word, file; /* for source_map_text() */
    uint32_t line;       /* 0 in a file without lines */
};

struct source_map {
    double origin[3], scale; /* a point p of the author's is origin + scale * p in the world */
    uint32_t size;           /* of the whole block, which ends in the texts */
    uint32_t count;
    struct source_span spans[]; /* rising */
};

/* It is printable(). */
static inline const char *source_map_text(const struct source_map *map, uint32_t offset) {
    return (const char *)map + offset;
}

#endif
