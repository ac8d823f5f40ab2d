/* A render's figures in words, the same in every view. */
#ifndef HOST_VIEW_PHRASES_H
#define HOST_VIEW_PHRASES_H

#include "host/render/render.h"

struct phrase {
    char text[64];
};

/* Of all frames. Rounded down, so that 100 means whole. */
unsigned percent_done(const struct render_status *status);

/* "0.4 s", "12 s", "3 min 05 s", "2 h 10 min" */
struct phrase phrase_duration(double seconds);

/* "12 s left" for all frames, or why nobody can tell. */
struct phrase phrase_outlook(const struct render_status *status);

/* "480 of 512 bytes of RAM", or nothing if that is unknown. */
struct phrase phrase_ram(const struct worker_status *worker);

/* Its pace while it works, or else its state. */
struct phrase phrase_activity(const struct worker_status *worker);

#endif
