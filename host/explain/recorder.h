/* Watches the core trace one pixel, and writes down its rays as JSON: see docs/explain.md.
 *
 * It is freestanding, so that it runs in a browser too. The core must be compiled with
 * -DRQ_OBSERVER=explain_observe. */
#ifndef HOST_EXPLAIN_RECORDER_H
#define HOST_EXPLAIN_RECORDER_H

#include "core/rayquilt.h"
#include "core/tracer/observer.h"
#include "host/explain/source_map.h"
#include <stddef.h>

struct pixel_question {
    rq_workspace *work; /* just started */
    const struct source_map *map;
    uint16_t x, y;
    uint32_t most_rays; /* any further ones are only counted */
    void (*write)(void *context, const char *bytes, size_t count);
    void *context;
};

void explain_pixel(const struct pixel_question *question);

/* It returns at once, unless this thread is in explain_pixel(). */
void explain_observe(rq_event event, const rq_tracer *work, const void *subject);

#endif
