/* The one way to a scene's bulk, which is in memory or comes page by page. */
#ifndef RQ_TRACER_BULK_H
#define RQ_TRACER_BULK_H

#include "tracer.h"

/* The bytes from an offset to the end of its page. They stay there while up to three other pages
 * are asked for. They may be any bytes at all, and are zeros once the pixel is called off. */
RQ_INLINE const RQ_ROM void *rq_bulk_at(rq_tracer *work, rq_bulk_offset offset) {
    return rq_at(work, work->header->bulk + offset);
}

#endif
