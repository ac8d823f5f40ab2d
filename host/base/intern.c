#include "host/base/intern.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"

static uint64_t hash_key(const char *key, size_t size) {
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, key + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

uint32_t *first_equals(const void *keys, size_t count, size_t size) {
    const char *bytes = keys;
    const size_t slot_count = 2 * count + 1;
    uint32_t *slots = allocate(slot_count, sizeof *slots); /* an index plus 1, or 0 when empty */
    uint32_t *firsts = allocate(count, sizeof *firsts);
    for (uint32_t i = 0; i < count; i++) {
        const char *key = bytes + i * size;
        size_t slot = (size_t)(hash_key(key, size) % slot_count);
        while (slots[slot] && memcmp(bytes + (slots[slot] - 1) * size, key, size) != 0) {
            slot = (slot + 1) % slot_count;
        }
        if (!slots[slot]) {
            slots[slot] = i + 1;
        }
        firsts[i] = slots[slot] - 1;
    }
    free(slots);
    return firsts;
}
