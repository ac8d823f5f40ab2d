/* A render from start to end. All that can be refused is refused before a file is touched. */
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/link/serial.h"
#include "host/link/tcp.h"
#include "host/render/internal.h"
#include <errno.h>
#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>

/* With the audit's lag, this keeps what a kill can lose under a second. */
#define FLUSH_SECONDS 0.5

/* The longest that the audit keeps the lines waiting, but for a single pixel. */
#define AUDIT_SLICE_SECONDS 0.002

#define ROLL_CALL_SECONDS 1.0

double render_now(const struct render *render) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9 - render->started_at;
}

bool render_end(struct render *render, enum render_result result, const char *reason) {
    if (render->result == RENDER_DONE) {
        render->result = result;
        fail(&render->error, "%s", reason);
    }
    return false;
}

/* The event loop */

static bool is_whole(const struct render *render) {
    return render->task.picture->done == render->task.picture->tiles;
}

static void on_tick(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    if (render->links && !is_whole(render)) {
        crew_tick(render->crew, render_now(render));
        vigil_keep(render);
    }
}

static void on_flush(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    struct render *render = context;
    struct error error;
    if (render->links && !is_whole(render) && !store_flush(render->store, false, &error)) {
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

static void catch_signal(struct render *render, int number) {
    struct event *caught = evsignal_new(render->base, number, on_signal, render);
    event_add(caught, NULL);
    *APPEND(render->events, render->event_count) = caught;
}

static bool start_events(struct render *render, struct error *error) {
    render->base = event_base_new();
    if (!render->base) {
        return fail(error, "cannot wait for events: %s", strerror(errno));
    }
    /* A closed line and a full quota are errors like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    catch_signal(render, SIGINT);
    catch_signal(render, SIGTERM);
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) {
        catch_signal(render, SIGHUP); /* but not under nohup */
    }
    repeat(render, on_tick, CREW_TICK_SECONDS);
    repeat(render, on_flush, FLUSH_SECONDS);

    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    return true;
}

/* False once the render has been ended. */
static bool take_events(struct render *render, bool may_sleep) {
    if (render->result == RENDER_DONE) {
        event_base_loop(render->base, EVLOOP_ONCE | (may_sleep ? 0 : EVLOOP_NONBLOCK));
    }
    return render->result == RENDER_DONE;
}

/* Whether there is more to audit. */
static bool audit_a_while(struct render *render) {
    double until = render_now(render) + AUDIT_SLICE_SECONDS;
    while (crew_audit(render->crew)) {
        if (render_now(render) > until) {
            return true;
        }
    }
    return false;
}

static bool collect_tiles(struct render *render) {
    bool auditing = false;
    render->worked_at = render_now(render);
    while (!is_whole(render) && take_events(render, !auditing)) {
        vigil_gather(render);
        auditing = audit_a_while(render);
    }
    return render->result == RENDER_DONE;
}

static void call_roll(struct render *render) {
    double until = render_now(render) + ROLL_CALL_SECONDS;
    crew_call_roll(render->crew, render_now(render));
    while (crew_awaits_roll(render->crew) && render_now(render) < until) {
        event_base_loop(render->base, EVLOOP_ONCE);
    }
}

/* Setting out */

static bool check_options(const struct render_options *options, struct error *error) {
    for (size_t index = 0; index < options->port_count; index++) {
        struct tcp tcp = {0};
        if (tcp_is_address(options->ports[index]) && !tcp_parse(&tcp, options->ports[index], error)) {
            return false;
        }
        tcp_free(&tcp);
    }
    return files_check_names(options, error) &&
           (options->baud == 0 || serial_check_baud(options->baud, error));
}

static bool check_board_names(const struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    for (size_t index = 0; index < options->emulation_count; index++) {
        if (!catalogue_find(render->catalogue, options->emulations[index].board, error)) {
            return false;
        }
    }
    return !options->flash_board || catalogue_find(render->catalogue, options->flash_board, error);
}

static bool open_files(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    if (!output_check(render->output, error) ||
        (options->report_path && !output_check(options->report_path, error)) ||
        (options->wire_log_path && !output_check(options->wire_log_path, error))) {
        return false;
    }
    const rq_job *job = &render->task.job;
    struct store_job stored = {render->scene->source_hash, job->width, job->height, job->samples,
                               job->contrast};
    char *beside = files_store_beside(options->output, &stored);
    render->store = store_open(
        options->quilt_path ? options->quilt_path : beside, &stored, path_name(options->scene_path),
        (struct store_options){.named = options->quilt_path, .restart = options->restart}, error);
    free(beside);
    if (render->store && options->wire_log_path) {
        render->wire_log = fopen(options->wire_log_path, "we");
        return render->wire_log ||
               fail(error, "cannot write %s: %s", options->wire_log_path, strerror(errno));
    }
    return render->store;
}

static bool start_observers(struct render *render, struct error *error) {
    while (render->observers_started < render->options->observer_count) {
        const struct render_observer *next = &render->options->observers[render->observers_started];
        if (next->start && !next->start(next->context, render, error)) {
            return false;
        }
        render->observers_started++;
    }
    return true;
}

/* Frames */

/* The first frame settles the size. */
static void set_task(struct render *render) {
    const struct render_options *options = render->options;
    const struct scene *scene = render->scene;
    struct task *task = &render->task;
    if (render->frame == render->first_frame) {
        task->job = (rq_job){.width = options->width ? options->width : scene->width,
                             .height = options->height ? options->height : scene->height,
                             .samples = MAX(options->samples, 1),
                             .contrast = options->contrast};
    }
    task->job.camera = scene_camera(scene, render->frame);
    task->scene = scene->compiled;
    task->demand = (struct demand){scene_needs(scene, &task->job), scene->compiled->size};
    picture_free(task->picture);
    task->picture = picture_new(task->job.width, task->job.height);

    free(render->output);
    render->output = options->first_frame > 0 && files_is_numbered(options->output)
                         ? files_number(options->output, render->frame)
                         : format_text("%s", options->output);
}

static bool load_scene(struct render *render, struct error *error) {
    if (render->scene && render->frame <= render->scene->last_frame) {
        return true;
    }
    struct scene *scene = scene_load(render->options->scene_path, render->frame, error);
    if (!scene) {
        return false;
    }
    if (render->scene) {
        scene_free(render->scene);
    }
    render->scene = scene;
    return true;
}

static void tell_resumption(struct render *render, uint32_t outdated) {
    if (render->resumed > 0) {
        render_notice(render, "resuming with %u of %u tiles from %s", render->resumed,
                      render->task.picture->tiles, store_path(render->store));
    }
    if (outdated > 0) {
        render_notice(render,
                      "%u of them are from another release, whose pixels may differ slightly. "
                      "--restart draws them anew",
                      outdated);
    }
}

static bool start_boards(struct render *render, struct error *error) {
    if (render->links) {
        return true;
    }
    render->held = true;
    crew_hold(render->crew, true);
    bool started = recruit_all(render, error);
    render->recruited_at = render_now(render);
    return started;
}

/* The last picture makes an unnamed store needless, so it is not brought up to date. */
static bool write_frame(struct render *render, struct error *error) {
    bool stays = render->frame < render->last_frame || render->options->quilt_path;
    if (!files_write_picture(render->task.picture, render->output, error) ||
        (stays && !store_end_frame(render->store, render->output, error))) {
        return false;
    }
    render->finished = render->frame == render->last_frame;
    if (render->finished) {
        call_roll(render);
    }
    TELL_OBSERVERS(render, frame_written);
    return true;
}

static bool draw_frame(struct render *render, struct error *error) {
    if (!load_scene(render, error)) {
        return false;
    }
    set_task(render);
    bool first = render->frame == render->first_frame;
    struct picture *picture = render->task.picture;
    uint32_t outdated;
    if ((first && !(recruit_check(render, error) && open_files(render, error))) ||
        !store_begin_frame(render->store, render->frame, render->scene->source_hash, picture,
                           error) ||
        !store_load(render->store, render->frame, picture, &outdated, error) ||
        !recruit_again(render, error)) {
        return false;
    }
    bool written = store_has_written(render->store, render->output);
    render->resumed = picture->done;
    render->tiles_in_all += picture->tiles;
    render->resumed_in_all += written ? picture->tiles : picture->done;
    for (size_t index = 0; index < render->line_count; index++) {
        render->lines[index]->tiles_at_frame = render->lines[index]->worker->tiles;
    }
    crew_begin(render->crew, &render->task, render_now(render));
    if (first && !start_observers(render, error)) {
        return false;
    }
    TELL_OBSERVERS(render, frame_begun);
    if (written) {
        render_notice(render, "%s was written by an earlier run", render->output);
        render->finished = render->frame == render->last_frame;
        return true;
    }
    tell_resumption(render, outdated);
    return (is_whole(render) || start_boards(render, error)) && take_events(render, false) &&
           collect_tiles(render) && write_frame(render, error);
}

static bool draw_frames(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    if (!check_options(options, error)) {
        return render_end(render, RENDER_MISUSED, error->text);
    }
    render->catalogue = catalogue_open(error);
    if (!render->catalogue || !start_events(render, error)) {
        return false;
    }
    if (!check_board_names(render, error)) {
        return render_end(render, RENDER_MISUSED, error->text);
    }
    render->crew = crew_new(&line_crew_events, options->audit, arc4random());
    render->frame = render->first_frame = MAX(options->first_frame, 1);
    render->last_frame = MAX(options->last_frame, render->first_frame);
    while (draw_frame(render, error) && !render->finished) {
        render->frame++;
    }
    return render->finished && (!options->report_path || report_write(render, error));
}

/* Ending */

static void keep_tiles(struct render *render) {
    struct error error;
    if (!render->store || render->finished) {
        return;
    }
    bool kept = store_flush(render->store, true, &error);
    if (kept && render->task.picture->done > 0) {
        fail(&render->error, "%s\n%u of %u tiles are kept in %s: the same command goes on from there",
             render->error.text, render->task.picture->done, render->task.picture->tiles,
             store_path(render->store));
    } else if (!kept && strcmp(error.text, render->error.text) != 0) {
        fail(&render->error, "%s\n%s", render->error.text, error.text);
    }
}

static void close_wire_log(struct render *render) {
    FILE *log = render->wire_log;
    render->wire_log = NULL;
    if (log && (ferror(log) | fclose(log)) != 0) {
        render_notice(render, "the log %s could not be written whole", render->options->wire_log_path);
    }
}

static void release(struct render *render) {
    lines_free(render);
    links_free(render->links);
    crew_free(render->crew);
    store_close(render->store, render->finished);
    for (size_t index = 0; index < render->event_count; index++) {
        event_free(render->events[index]);
    }
    free(render->events);
    if (render->base) {
        event_base_free(render->base);
    }
    if (render->scene) {
        scene_free(render->scene);
    }
    if (render->catalogue) {
        catalogue_free(render->catalogue);
    }
    picture_free(render->task.picture);
    free(render->output);
}

enum render_result render_run(const struct render_options *options, struct error *error) {
    struct render render = {.options = options};
    render.started_at = render_now(&render);
    error->text[0] = '\0';
    if (draw_frames(&render, error)) {
        render.result = RENDER_DONE; /* a signal that came too late to matter */
    } else {
        render_end(&render, RENDER_FAILED, error->text);
    }
    keep_tiles(&render);
    close_wire_log(&render);
    TELL_OBSERVERS(&render, stop, render.result);
    render.observers_started = 0;
    release(&render);
    *error = render.error;
    return render.result;
}
