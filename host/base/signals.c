#include "host/base/signals.h"

#include "host/base/memory.h"
#include <signal.h>
#include <stdbool.h>

static bool is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

struct signals signals_catch(struct event_base *base, event_callback_fn callback, void *context) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct signals signals = {0};
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i] != SIGHUP || !is_ignored(SIGHUP)) {
            signals.events[i] = evsignal_new(base, numbers[i], callback, context);
            event_add(signals.events[i], NULL);
        }
    }
    return signals;
}

void signals_release(struct signals *signals) {
    for (size_t i = 0; i < COUNT_OF(signals->events); i++) {
        if (signals->events[i]) {
            event_free(signals->events[i]);
        }
    }
}
