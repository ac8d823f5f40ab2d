#include "host/view/terminal.h"

#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/view/dashboard.h"
#include "host/view/phrases.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define REDRAW_MICROSECONDS 200000
#define PLAIN_LEAST_SECONDS 2 /* between plain lines, which come at each tenth of the job */
#define PLAIN_MOST_SECONDS 60

struct terminal {
    struct render *render;
    struct event *timer;
    bool live;
    struct screen screen;
    double last_line_seconds;
    unsigned last_tenth;
};

static void print_progress(struct terminal *terminal) {
    struct render_status status = render_status(terminal->render);
    unsigned percent = percent_done(&status);
    double pause = MIN(status.seconds - terminal->last_line_seconds, status.job_seconds);
    if (pause < (percent / 10 == terminal->last_tenth ? PLAIN_MOST_SECONDS : PLAIN_LEAST_SECONDS)) {
        return;
    }
    terminal->last_line_seconds = status.seconds;
    terminal->last_tenth = percent / 10;
    say("%u%%, %" PRIu64 " of %" PRIu64 " tiles, %s", percent, status.job_done, status.job_tiles,
        phrase_outlook(&status).text);
}

static void on_timer(evutil_socket_t unused, short events, void *context) {
    (void)unused;
    (void)events;
    struct terminal *terminal = context;
    bool resting = render_status(terminal->render).resting;
    if (terminal->live && !(resting && terminal->screen.lines > 0)) { /* a notice has cleared it */
        dashboard_draw(&terminal->screen, terminal->render);
    } else if (!resting) {
        print_progress(terminal);
    }
}

static bool start(void *context, struct render *render, struct error *error) {
    (void)error;
    struct terminal *terminal = context;
    terminal->render = render;
    terminal->live = screen_open(&terminal->screen);
    terminal->timer = event_new(render_base(render), -1, EV_PERSIST, on_timer, terminal);
    event_add(terminal->timer, &(struct timeval){.tv_usec = REDRAW_MICROSECONDS});
    return true;
}

static void notice(void *context, const char *text) {
    struct terminal *terminal = context;
    screen_clear(&terminal->screen);
    say("%s", text);
}

static void frame_written(void *context) {
    struct terminal *terminal = context;
    struct render_status status = render_status(terminal->render);
    if (terminal->live && status.finished && !status.watching) {
        dashboard_draw(&terminal->screen, terminal->render);
        screen_keep(&terminal->screen);
    }
    screen_clear(&terminal->screen);
    say("%s%s, %ux%u, after %s", *status.output ? "wrote " : "drew ",
        *status.output ? status.output : status.scene_path, status.picture->width,
        status.picture->height, phrase_duration(status.job_seconds).text);
}

/* What the workers of one kind of board have done, unless an earlier one is of that kind too. */
static void summarise_kind(const struct render *render, size_t first, size_t count) {
    struct worker_status sum = render_worker(render, first);
    size_t boards = 1;
    for (size_t i = 0; i < count; i++) {
        struct worker_status other = render_worker(render, i);
        if (i == first || other.tiles == 0 || strcmp(other.board, sum.board) != 0) {
            continue;
        }
        if (i < first) {
            return;
        }
        boards++;
        sum.tiles += other.tiles;
        sum.pages += other.pages;
        sum.bytes_sent += other.bytes_sent;
        sum.bytes_received += other.bytes_received;
        sum.ram_bytes = MAX(sum.ram_bytes, other.ram_bytes);
    }
    say("%zu x %s made %" PRIu64 " tile%s%s%s", boards, sum.board, sum.tiles,
        sum.tiles == 1 ? "" : "s", sum.ram_bytes ? ", using " : "", phrase_ram(&sum).text);
    if (sum.pages > 0) {
        say("%zu x %s fetched %" PRIu64 " pages into %u B of cache: %.0f B of wire a pixel", boards,
            sum.board, sum.pages, sum.cache_bytes,
            (double)(sum.bytes_sent + sum.bytes_received) / (double)(sum.tiles * RQ_TILE_PIXELS));
    }
}

static void stop(void *context, enum render_result result) {
    struct terminal *terminal = context;
    event_free(terminal->timer);
    screen_close(&terminal->screen);
    terminal->live = false;
    size_t count = result == RENDER_DONE ? render_status(terminal->render).worker_count : 0;
    for (size_t i = 0; i < count; i++) {
        if (render_worker(terminal->render, i).tiles > 0) {
            summarise_kind(terminal->render, i, count);
        }
    }
}

static void warn_plainly(void *context, const char *text) {
    (void)context;
    say("%s", text);
}

struct render_observer terminal_view(bool quiet) {
    if (quiet) {
        return (struct render_observer){.warning = warn_plainly};
    }
    return (struct render_observer){
        .context = allocate(1, sizeof(struct terminal)),
        .start = start,
        .notice = notice,
        .warning = notice,
        .frame_written = frame_written,
        .stop = stop,
    };
}
