/* A 64-bit hash that tells files and texts apart. */
#ifndef HOST_BASE_HASH_H
#define HOST_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* Adds the bytes, and how many they are. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
