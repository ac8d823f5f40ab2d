#include "host/base/pulse.h"

static _Thread_local const struct pulse_handler *current;

void pulse_handle(const struct pulse_handler *handler) {
    current = handler;
}

bool pulse_beat(rq_workspace *work) {
    (void)work;
    return current && current->abandons(current->context);
}
