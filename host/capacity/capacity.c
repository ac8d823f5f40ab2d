#include "host/capacity/capacity.h"

#include "host/base/memory.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define POOLS_IN_HEAD 4

_Static_assert(RQ_POOL_COUNT <= 2 * POOLS_IN_HEAD, "more pools need a further rq_more_needs");

#define POOL_NAMES(NAME, features, what) {#NAME, what, features},
const struct pool_names pool_names[RQ_POOL_COUNT] = {RQ_POOLS(POOL_NAMES)};

/* The build makes a FEATURE(macro, name) of each row of the core's table. */
static const struct {
    uint64_t bit;
    const char *name;
} known[] = {
#define FEATURE(macro, name) {macro, name},
#include "features.inc"
#undef FEATURE
};

#define FEATURE(macro, name) +(macro) /* NOLINT(bugprone-macro-parentheses): a term of the sum */
_Static_assert((0ULL
#include "features.inc"
                ) == RQ_ALL_FEATURES &&
                   !(RQ_ALL_FEATURES & RQ_MORE),
               "every feature has a bit of its own, and is in RQ_ALL_FEATURES");

char *pool_key(enum rq_pool pool) {
    char *key = format_text("%s", pool_names[pool].macro);
    for (char *letter = key; *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return key;
}

const char *feature_name(uint64_t feature) {
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].bit == feature) {
            return known[i].name;
        }
    }
    return NULL;
}

char *feature_list(uint64_t features) {
    char *list = allocate(1, 1);
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (features & known[i].bit) {
            append_item(&list, known[i].name);
        }
    }
    if (features & ~(uint64_t)RQ_ALL_FEATURES) {
        append_item(&list, "features of a later release");
    }
    return list;
}

void capacity_reserve(struct capacity *capacity, enum rq_pool pool, unsigned size) {
    if (size > capacity->pools[pool]) {
        capacity->pools[pool] = (uint8_t)size;
    }
}

void capacity_join(struct capacity *capacity, const struct capacity *other) {
    capacity->features |= other->features;
    for (enum rq_pool pool = 0; pool < RQ_POOL_COUNT; pool++) {
        capacity_reserve(capacity, pool, other->pools[pool]);
    }
}

rq_more_needs capacity_rest(const struct capacity *capacity) {
    rq_more_needs rest = {.features = (uint32_t)(capacity->features >> 32)};
    memcpy(rest.pools, capacity->pools + POOLS_IN_HEAD, RQ_POOL_COUNT - POOLS_IN_HEAD);
    return rest;
}

rq_capacity capacity_head(const struct capacity *capacity) {
    const uint8_t *pools = capacity->pools;
    rq_more_needs rest = capacity_rest(capacity);
    bool more = memcmp(&rest, &(rq_more_needs){0}, sizeof rest) != 0;
    return (rq_capacity){(uint32_t)(capacity->features | (more ? RQ_MORE : 0)), pools[0], pools[1],
                         pools[2], pools[3]};
}

static struct capacity whole(const rq_capacity *head, const rq_more_needs *rest) {
    struct capacity capacity = {
        head->features & ~RQ_MORE,
        {head->flake_depth, head->nesting, head->branches, head->solid_parts}};
    if (head->features & RQ_MORE) {
        capacity.features |= (uint64_t)rest->features << 32;
        memcpy(capacity.pools + POOLS_IN_HEAD, rest->pools, RQ_POOL_COUNT - POOLS_IN_HEAD);
    }
    return capacity;
}

struct capacity capacity_of_scene(const rq_scene *scene) {
    return whole(&scene->needs, rq_more_needs_of((const rq_header *)scene));
}

struct capacity capacity_of_job(const rq_scene *scene, const rq_job *job) {
    struct capacity needs = capacity_of_scene(scene);
    if (job->contrast > 0) {
        needs.features |= RQ_ANTIALIAS;
    } else if (job->samples > 1) {
        needs.features |= RQ_SAMPLES;
    }
    return needs;
}

struct capacity capacity_of_greeting(const rq_capacity *head) {
    return whole(head, &(rq_more_needs){(uint32_t)((uint64_t)RQ_ALL_FEATURES >> 32),
                                        {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}});
}
