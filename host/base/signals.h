/* The signals that ask the tool to stop. */
#ifndef HOST_BASE_SIGNALS_H
#define HOST_BASE_SIGNALS_H

#include <event2/event.h>

struct signals {
    struct event *events[3];
};

/* Calls back from the event loop on SIGINT, SIGTERM and, unless under nohup, SIGHUP. From then on,
 * a closed line and a full quota are errors like any other. */
struct signals signals_catch(struct event_base *base, event_callback_fn callback, void *context);

void signals_release(struct signals *signals);

#endif
