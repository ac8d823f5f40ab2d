/* A growing run of bytes, addressed by offset because it moves as it grows. */
#ifndef HOST_SCENE_PACK_BYTES_H
#define HOST_SCENE_PACK_BYTES_H

#include <stddef.h>
#include <stdint.h>

struct bytes {
    uint8_t *data;
    size_t size, capacity;
    struct shared_run *runs; /* a hash table of what bytes_share() has added */
    size_t run_count, run_capacity;
};

/* Appends the data, padded with zeros to a multiple of 4, and returns its offset. */
uint32_t bytes_add(struct bytes *bytes, const void *data, size_t size);

/* The same, unless this function has added equal data before: then it returns that offset. */
uint32_t bytes_share(struct bytes *bytes, const void *data, size_t size);

void bytes_free(struct bytes *bytes);

static inline void *bytes_at(const struct bytes *bytes, size_t offset) {
    return bytes->data + offset;
}

#endif
