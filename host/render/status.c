/* What observers see of a render, and what they can say to it. */
#include "host/render/internal.h"
#include <math.h>
#include <stdarg.h>

struct event_base *render_base(struct render *render) {
    return render->base;
}

/* A frame takes longer than its tiles: it is also compiled, handed to the boards and written. */
static double seconds_for_later_frames(const struct render *render, double pace) {
    double each =
        render->frame_seconds > 0 ? render->frame_seconds : render->task.picture->tiles / pace;
    return each * (render->last_frame - render->frame);
}

double render_frame_seconds(const struct render *render) {
    return render_now(render) - fmax(render->frame_began_at, render->provisioned_at);
}

/* A board that pages stays in one part of the picture, so its latest pace misleads. */
static double expected_pace(const struct render *render) {
    const double latest = scheduler_pace(render->scheduler);
    for (size_t i = 0; i < render->line_count && latest > 0; i++) {
        if (worker_cache_bytes(render->lines[i]->worker) > 0) {
            return ((double)render->task.picture->done - render->resumed) /
                   render_frame_seconds(render);
        }
    }
    return latest;
}

struct render_status render_status(const struct render *render) {
    const struct picture *picture = render->task.picture;
    double now = render_now(render);
    double pace = expected_pace(render);
    double seconds_left = pace > 0 ? (picture->tiles - picture->done) / pace : -1;
    uint64_t job_tiles = (uint64_t)picture->tiles * (render->last_frame - render->first_frame + 1);
    uint64_t earlier_tiles = (uint64_t)picture->tiles * (render->frame - render->first_frame);
    return (struct render_status){
        .scene_path = render->options->scene_path,
        .output = render->output,
        .frame = render->frame,
        .first_frame = render->first_frame,
        .last_frame = render->last_frame,
        .scene = render->scene,
        .job = render->task.job,
        .picture = picture,
        .resumed = render->resumed,
        .seconds = now,
        .seconds_left = seconds_left,
        .waiting = render->waiting,
        .worker_count = render->line_count,
        .maker_count = store_maker_count(render->store),
        .finished = render->finished,
        .watching = render->options->watch,
        .resting = render->watch.resting,
        .mistake = render->watch.mistake.text[0] ? render->watch.mistake.text : NULL,
        .job_seconds = render->finished ? render->job_seconds : now - render->job_began_at,
        .job_tiles = job_tiles,
        .job_done = render->finished ? job_tiles : earlier_tiles + picture->done,
        .job_seconds_left = pace > 0 ? seconds_left + seconds_for_later_frames(render, pace) : -1,
    };
}

struct worker_status render_worker(const struct render *render, size_t index) {
    const struct line *line = render->lines[index];
    const struct worker *worker = line->worker;
    const struct build *build = line->build;
    const rq_scene *scene = render->task.scene;
    return (struct worker_status){
        .name = line->name,
        .board = line->board,
        .maker = worker->maker,
        .state = worker_state(worker, render->awake_seconds),
        .tiles = worker->tiles,
        .retries = worker->retries,
        .pace = worker_pace(worker),
        .uploaded = scene ? worker_uploaded(worker) : 0,
        .set = build ? build->set : NULL,
        .stack_bytes = worker->stack_bytes,
        .ram_bytes = build ? build->static_bytes + worker->stack_bytes : 0,
        .ram_budget = build ? build->board->ram_budget : 0,
        .build = build,
        .bytes_sent = line->bytes_sent,
        .bytes_received = line->bytes_received,
        .busy_seconds = worker->busy_seconds,
        .pages = worker->pages,
        .cache_bytes = worker_cache_bytes(worker),
    };
}

struct maker_status render_maker(const struct render *render, uint16_t maker) {
    return (struct maker_status){.name = store_maker_name(render->store, maker),
                                 .board = store_maker_board(render->store, maker),
                                 .tiles = render->task.picture->made[maker]};
}

void render_notice(struct render *render, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error notice = error_of(format, arguments);
    va_end(arguments);
    TELL_OBSERVERS(render, notice, notice.text);
}

void render_warn(struct render *render, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error warning = error_of(format, arguments);
    va_end(arguments);
    TELL_OBSERVERS(render, warning, warning.text);
}

void render_abort(struct render *render, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    struct error reason = error_of(format, arguments);
    va_end(arguments);
    render_end(render, RENDER_FAILED, reason.text);
}
