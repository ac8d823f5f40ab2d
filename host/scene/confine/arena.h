/* Memory that is released all at once, and that a child process can fill for its parent. */
#ifndef HOST_SCENE_CONFINE_ARENA_H
#define HOST_SCENE_CONFINE_ARENA_H

#include <stddef.h>

#include "host/base/error.h"

struct arena *arena_create(struct error *error);
void arena_free(struct arena *arena);

size_t arena_used(const struct arena *arena);

/* Zeroed room for `count` items. A full arena ends the reading, through confine_stop(). */
void *arena_allocate(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Like extend() of memory.h. */
void *arena_extend(struct arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

#endif
