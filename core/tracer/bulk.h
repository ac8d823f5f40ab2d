/* The one way to a scene's bulk, which is in memory or comes page by page. */
#ifndef RQ_TRACER_BULK_H
#define RQ_TRACER_BULK_H

#include "page_cache.h"

/* The bytes from an offset to the end of its page. They stay there while up to three other pages
 * are asked for. They may be any bytes at all, and a paged scene's are zeros once the pixel is
 * called off. */
RQ_INLINE const RQ_ROM void *rq_bulk_at(rq_tracer *work, rq_bulk_offset offset) {
    if (RQ_HAS(RQ_PAGING) && work->header->scene.size == work->header->bulk) {
        return (const RQ_ROM void *)(uintptr_t)rq_cached(work, offset);
    }
    return rq_at(work, work->header->bulk + offset);
}

#endif
