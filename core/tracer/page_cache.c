#include "page_cache.h"

#include "pulse.h"

/* In `recent`, the bits below a page's offset. */
#define INDEX_BITS (RQ_CACHE_WAYS - 1U)
#define VACANT (RQ_PAGE_BYTES / 2U)

_Static_assert(!(RQ_HAS(RQ_PAGING) && RQ_IN_FLASH), "pages lie in RAM, so RQ_ROM must be empty");

bool rq_start_cache(rq_page_cache *cache, uint32_t room) {
    uint32_t count = 0;
    for (; room >= sizeof *cache + sizeof *cache->sets && count < RQ_MOST_CACHE_SETS; count++) {
        room -= (uint32_t)sizeof *cache->sets;
        for (uint_fast8_t way = 0; way < RQ_CACHE_WAYS; way++) {
            cache->sets[count].recent[way] = VACANT | way;
        }
        cache->set_count = count + 1;
    }
    return count > 0;
}

/* Fibonacci hashing spreads any run of pages evenly, and needs no division. */
RQ_INLINE rq_cache_set *set_of(rq_page_cache *cache, rq_bulk_offset page) {
    uint32_t hash = (page / RQ_PAGE_BYTES * UINT32_C(0x9E3779B9)) >> 16;
    return &cache->sets[(hash * cache->set_count) >> 16];
}

/* Moves the page's entry to the front or, without one, the last. */
RQ_INLINE void bring_forward(uint32_t recent[RQ_CACHE_WAYS], rq_bulk_offset page) {
    uint32_t entry = recent[0];
    for (uint_fast8_t way = 1; way < RQ_CACHE_WAYS && (entry & ~(uint32_t)INDEX_BITS) != page;
         way++) {
        uint32_t older = recent[way];
        recent[way] = entry;
        entry = older;
    }
    recent[0] = entry;
}

RQ_STEP const void *rq_cached(rq_tracer *work, rq_bulk_offset offset) {
    static const uint32_t blank[RQ_PAGE_BYTES / sizeof(uint32_t)];
    if (!RQ_HAS(RQ_PAGING) || rq_called_off(work)) {
        return blank;
    }
    rq_bulk_offset page = offset - offset % RQ_PAGE_BYTES;
    rq_cache_set *set = set_of((rq_page_cache *)(uintptr_t)rq_at(work, work->header->bulk), page);
    bring_forward(set->recent, page);
    uint32_t index = set->recent[0] & INDEX_BITS;
    if (set->recent[0] != (page | index)) {
        set->recent[0] = VACANT | index;
        if (!rq_read_page((struct rq_workspace *)work, work->header->bulk + page,
                          set->pages[index])) {
            rq_call_off(work);
            return blank;
        }
        set->recent[0] = page | index;
    }
    return &set->pages[index][offset % RQ_PAGE_BYTES];
}
