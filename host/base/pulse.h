/* The tool's RQ_PULSE: lets whoever traces a dear pixel attend to other things, or abandon it. */
#ifndef HOST_BASE_PULSE_H
#define HOST_BASE_PULSE_H

#include "core/rayquilt.h"

struct pulse_handler {
    bool (*abandons)(void *context);
    void *context;
};

/* For the pixels of this thread, until the next call. NULL lets each run to its end. */
void pulse_handle(const struct pulse_handler *handler);

bool pulse_beat(rq_workspace *work); /* NOLINT(readability-redundant-declaration): as RQ_PULSE */

#endif
