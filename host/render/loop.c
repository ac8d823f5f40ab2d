/* The event loop: its clock, timers and signals, and the audit that runs between events. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

/* With the audit's lag, this keeps what a kill can lose under a second. */
#define FLUSH_SECONDS 0.5

/* The longest that the audit keeps the lines waiting, but for a single pixel. */
#define AUDIT_SLICE_SECONDS 0.002

#define STACKS_SECONDS 1.0

double render_now(const struct render *render) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - render->started_at;
}

static void on_tick(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    if (render->drawing) {
        scheduler_tick(render->scheduler, render_now(render));
        watchdog_tick(render);
    }
}

static void on_flush(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    struct error error;
    if (render->drawing && !store_flush(render->store, false, &error)) {
        render_end(render, RENDER_FAILED, error.text);
    }
    if (render->wire_log) {
        fflush(render->wire_log);
    }
}

static void on_signal(evutil_socket_t number, short what, void *render) {
    (void)number, (void)what;
    render_end(render, RENDER_INTERRUPTED, "interrupted");
}

static void repeat(struct render *render, event_callback_fn callback, double seconds) {
    struct event *timer = event_new(render->base, -1, EV_PERSIST, callback, render);
    event_add(timer, &(struct timeval){.tv_usec = (suseconds_t)(seconds * 1e6)});
    *APPEND(render->events, render->event_count) = timer;
}

bool loop_open(struct render *render, struct error *error) {
    render->base = event_base_new();
    if (!render->base) {
        return fail(error, "cannot wait for events: %s", strerror(errno));
    }
    render->signals = signals_catch(render->base, on_signal, render);
    repeat(render, on_tick, SCHEDULER_TICK_SECONDS);
    repeat(render, on_flush, FLUSH_SECONDS);

    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    return true;
}

void loop_close(struct render *render) {
    for (size_t index = 0; index < render->event_count; index++) {
        event_free(render->events[index]);
    }
    free(render->events);
    signals_release(&render->signals);
    if (render->base) {
        event_base_free(render->base);
    }
}

/* False once the render has been ended. */
static bool take_events(struct render *render, bool may_sleep) {
    if (render->result == RENDER_DONE) {
        event_base_loop(render->base, EVLOOP_ONCE | (may_sleep ? 0 : EVLOOP_NONBLOCK));
    }
    return render->result == RENDER_DONE;
}

bool loop_heed_signals(struct render *render) {
    return take_events(render, false);
}

/* Whether there is more to audit. */
static bool audit_a_while(struct render *render) {
    double until = render_now(render) + AUDIT_SLICE_SECONDS;
    while (scheduler_audit(render->scheduler)) {
        if (render_now(render) > until) {
            return true;
        }
    }
    return false;
}

bool loop_collect(struct render *render) {
    bool auditing = false;
    render->worked_at = render_now(render);
    loop_heed_signals(render); /* a signal counts even if all tiles came from the store */
    render->drawing = true;
    while (!picture_is_whole(render->task.picture) && take_events(render, !auditing)) {
        watchdog_release_hold(render);
        auditing = audit_a_while(render);
    }
    render->drawing = false;
    return render->result == RENDER_DONE;
}

void loop_await_stacks(struct render *render) {
    double until = render_now(render) + STACKS_SECONDS;
    scheduler_ask_stacks(render->scheduler, render_now(render));
    while (scheduler_awaits_stacks(render->scheduler) && render_now(render) < until) {
        event_base_loop(render->base, EVLOOP_ONCE);
    }
}
