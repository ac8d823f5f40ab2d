/* The event loop: its clock, timers and signals, and the audit that runs between events. */
#include "host/base/clock.h"
#include "host/base/memory.h"
#include "host/base/pulse.h"
#include "host/render/internal.h"
#include <errno.h>
#include <event2/event.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

/* With the audit's lag, this keeps what a kill can lose under a second. */
#define FLUSH_SECONDS 0.5

/* The longest that the audit keeps the lines waiting. */
#define AUDIT_SLICE_SECONDS 0.002

#define STACKS_SECONDS 1.0

/* The clock is read at every tick, so a longer step means that the loop was not running. */
#define LONGEST_STEP_SECONDS 0.25

/* Most work is done before anyone would notice that the loop stood still. */
#define UNNOTICED_NANOSECONDS 100000000

double render_now(const struct render *render) {
    return clock_seconds() - render->started_at;
}

double loop_now(struct render *render) {
    double now = render_now(render);
    render->awake_seconds += fmin(now - render->awake_at, LONGEST_STEP_SECONDS);
    render->awake_at = now;
    return render->awake_seconds;
}

static void on_tick(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    double now = loop_now(render);
    watch_tick(render);
    if (render->drawing || render->watch.resting) {
        scheduler_tick(render->scheduler, now);
        for (size_t index = 0; index < render->line_count; index++) {
            baud_search_tick(render->lines[index]);
        }
    }
    if (render->drawing && render_goes_on(render)) { /* a job that begins again owes nothing */
        watchdog_tick(render);
    }
}

static void on_flush(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    struct error error;
    if ((render->drawing || render->watch.resting) && !store_flush(render->store, false, &error)) {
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

static bool joins_soon(pthread_t thread) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += UNNOTICED_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    return pthread_timedjoin_np(thread, NULL, &until) == 0;
}

bool loop_offload(struct render *render, void *(*work)(void *context), void *context) {
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, work, context);
    if (cause != 0) {
        render_abort(render, "cannot start a thread: %s", strerror(cause));
        return false;
    }
    for (bool done = joins_soon(thread); !done; done = pthread_tryjoin_np(thread, NULL) == 0) {
        if (!take_events(render, true) || watch_has_dropped(render)) {
            pthread_detach(thread);
            return false;
        }
    }
    return true;
}

static bool audit_slice_is_over(const struct render *render) {
    return render_now(render) > render->audit_paused_at + AUDIT_SLICE_SECONDS;
}

/* Within a dear pixel of the audit. */
static bool pause_audit(void *context) {
    struct render *render = context;
    if (audit_slice_is_over(render)) {
        take_events(render, false);
        render->audit_paused_at = render_now(render);
    }
    return !render_goes_on(render);
}

/* Whether there is more to audit. */
static bool audit_a_while(struct render *render) {
    const struct pulse_handler handler = {pause_audit, render};
    bool more;
    render->audit_paused_at = render_now(render);
    pulse_handle(&handler);
    do {
        more = scheduler_audit(render->scheduler);
    } while (more && render_goes_on(render) && !audit_slice_is_over(render));
    pulse_handle(NULL);
    return more;
}

bool loop_confirm(struct render *render, uint32_t tile, int levels) {
    const struct pulse_handler handler = {pause_audit, render};
    pulse_handle(&handler);
    bool confirmed = pause_audit(render) || scheduler_confirm(render->scheduler, tile, levels);
    pulse_handle(NULL);
    return confirmed;
}

bool loop_collect(struct render *render) {
    bool auditing = false;
    render->worked_at = loop_now(render);
    loop_heed_signals(render); /* a signal counts even if all tiles came from the store */
    render->drawing = true;
    while (!picture_is_whole(render->task.picture) && take_events(render, !auditing) &&
           render_goes_on(render)) {
        watchdog_release_hold(render);
        auditing = audit_a_while(render);
    }
    render->drawing = false;
    return render_goes_on(render);
}

bool loop_await_save(struct render *render) {
    struct watch *watch = &render->watch;
    if (!watch->saved) {
        render_notice(render, "watching %zu file%s for a save; Ctrl-C ends it", watch->inputs.count,
                      watch->inputs.count == 1 ? "" : "s");
    }
    scheduler_hold(render->scheduler, true);
    render->waiting = false;
    watch->resting = true;
    while (!watch->saved && take_events(render, true)) {
    }
    watch->resting = false;
    return render->result == RENDER_DONE;
}

void loop_await_stacks(struct render *render) {
    double until = render_now(render) + STACKS_SECONDS;
    scheduler_ask_stacks(render->scheduler, loop_now(render));
    while (scheduler_awaits_stacks(render->scheduler) && render_now(render) < until &&
           !render->watch.saved) {
        event_base_loop(render->base, EVLOOP_ONCE);
    }
}
