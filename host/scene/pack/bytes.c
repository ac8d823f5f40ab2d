#include "host/scene/pack/bytes.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"

struct shared_run {
    uint32_t hash, offset, size; /* a free slot has size 0 */
};

uint32_t bytes_add(struct bytes *bytes, const void *data, size_t size) {
    size_t offset = bytes->size;
    bytes->size += (size + 3) & ~(size_t)3;
    if (bytes->size > bytes->capacity || !bytes->data) {
        bytes->capacity = 2 * bytes->size;
        bytes->data = resize(bytes->data, bytes->capacity, 1);
    }
    memset(bytes->data + offset, 0, bytes->size - offset);
    if (size > 0) {
        memcpy(bytes->data + offset, data, size);
    }
    return (uint32_t)offset;
}

/* FNV-1a. */
static uint32_t hash_of(const uint8_t *data, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ data[i]) * 16777619U;
    }
    return hash;
}

/* The slot that holds this data, or else the free one where it belongs. */
static struct shared_run *slot_for(const struct bytes *bytes, uint32_t hash, const void *data,
                                   size_t size) {
    for (size_t i = hash ^ (hash >> 16);; i++) {
        struct shared_run *run = &bytes->runs[i & (bytes->run_capacity - 1)];
        if (run->size == 0 || (run->hash == hash && run->size == size &&
                               memcmp(bytes->data + run->offset, data, size) == 0)) {
            return run;
        }
    }
}

static void grow_table(struct bytes *bytes) {
    struct shared_run *old = bytes->runs;
    size_t old_capacity = bytes->run_capacity;
    bytes->run_capacity = old_capacity ? 2 * old_capacity : 64;
    bytes->runs = allocate(bytes->run_capacity, sizeof *bytes->runs);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].size > 0) {
            *slot_for(bytes, old[i].hash, bytes->data + old[i].offset, old[i].size) = old[i];
        }
    }
    free(old);
}

uint32_t bytes_share(struct bytes *bytes, const void *data, size_t size) {
    if (2 * bytes->run_count >= bytes->run_capacity) {
        grow_table(bytes);
    }
    uint32_t hash = hash_of(data, size);
    struct shared_run *run = slot_for(bytes, hash, data, size);
    if (run->size == 0) {
        *run = (struct shared_run){hash, bytes_add(bytes, data, size), (uint32_t)size};
        bytes->run_count++;
    }
    return run->offset;
}

void bytes_free(struct bytes *bytes) {
    free(bytes->data);
    free(bytes->runs);
}
