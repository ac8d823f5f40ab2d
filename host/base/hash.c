#include "host/base/hash.h"

/* FNV-1a's step. Stores know their job by the result, so it must never change. */
static uint64_t hash_step(uint64_t hash, uint64_t value) {
    return (hash ^ value) * 0x100000001B3U;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    hash = hash_step(hash, size);
    for (size_t i = 0; i < size; i++) {
        hash = hash_step(hash, ((const uint8_t *)bytes)[i]);
    }
    return hash;
}
