/* Tells the build's manifest what the core was compiled to hold. It takes no flash. */
#include "core/rayquilt.h"

#define POOL(NAME, features, what) {#NAME, RQ_POOL_SIZE(NAME, features)},

__attribute__((used, section(".capacity"))) const struct {
    uint64_t features;
    struct {
        char name[31];
        uint8_t size;
    } pools[RQ_POOL_COUNT];
} built_capacity = {RQ_FEATURES, {RQ_POOLS(POOL)}};
