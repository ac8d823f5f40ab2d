#include "host/scene/confine/arena.h"

#include <errno.h>
#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>

#include "host/scene/confine/confine.h"
#include "host/scene/confine/limits.h"

/* One range of addresses, of which only the pages in use take memory. */
struct arena {
    size_t used;
    alignas(max_align_t) unsigned char bytes[];
};

#define ARENA_BYTES MEBIBYTES(READ_MODEL_MEBIBYTES)

struct arena *arena_create(struct error *error) {
    void *memory = mmap(NULL, sizeof(struct arena) + ARENA_BYTES, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        fail(error, "cannot reserve memory for the scene: %s", strerror(errno));
        return NULL;
    }
    return memory;
}

void arena_free(struct arena *arena) {
    munmap(arena, sizeof *arena + ARENA_BYTES);
}

size_t arena_used(const struct arena *arena) {
    return arena->used;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size) {
    if (count > (ARENA_BYTES - arena->used) / size) {
        confine_stop("the scene takes more than %d MiB; place repeated parts with `instance`",
                     READ_MODEL_MEBIBYTES);
    }
    const size_t step = alignof(max_align_t);
    void *room = arena->bytes + arena->used;
    arena->used += (count * size + step - 1) / step * step;
    return room;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *arena_extend(struct arena *arena, void *items, size_t count, size_t size) {
    if (count == 0) {
        return arena_allocate(arena, 1, size);
    }
    bool full = (count & (count - 1)) == 0;
    return full ? memcpy(arena_allocate(arena, 2 * count, size), items, count * size) : items;
}
