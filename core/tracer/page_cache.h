/* The pages at hand of a scene that is paged. The cache lies behind the scene's resident part, in
 * the place of its bulk, and so takes nothing of the workspace. */
#ifndef RQ_TRACER_PAGE_CACHE_H
#define RQ_TRACER_PAGE_CACHE_H

#include "tracer.h"

#define RQ_CACHE_WAYS 8
#define RQ_MOST_CACHE_SETS UINT16_MAX

/* Each page belongs to one set, which drops the one that was least recently used. */
typedef struct rq_cache_set {
    uint32_t recent[RQ_CACHE_WAYS]; /* the latest first: a page's offset, plus its index below */
    uint8_t pages[RQ_CACHE_WAYS][RQ_PAGE_BYTES];
} rq_cache_set;

typedef struct rq_page_cache {
    uint32_t set_count;
    rq_cache_set sets[];
} rq_page_cache;

/* Lays out an empty cache. False if the room holds no set. */
bool rq_start_cache(rq_page_cache *cache, uint32_t room);

/* Finds a byte of the bulk there, after reading its page if need be. */
const void *rq_cached(rq_tracer *work, rq_bulk_offset offset);

#endif
