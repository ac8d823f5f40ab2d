/* A render from start to end. Options, scene and outputs are checked before a file is touched. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

bool render_end(struct render *render, enum render_result result, const char *reason) {
    if (render->result == RENDER_DONE) {
        render->result = result;
        fail(&render->error, "%s", reason);
    }
    return false;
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
        task->job =
            scene_job(scene, (struct job_wishes){options->width, options->height, options->samples,
                                                 options->contrast, options->noise});
    }
    task->job.camera = scene_camera(scene, render->frame);
    task->scene = scene->compiled;
    task->demand = demand_of(scene->compiled, scene_needs(scene, &task->job));
    picture_free(task->picture);
    task->picture = picture_new(task->job.width, task->job.height);

    free(render->output);
    render->output = options->first_frame > 0 && files_is_numbered(options->output)
                         ? files_number(options->output, render->frame)
                         : format_text("%s", options->output);
}

struct compilation {
    struct scene_request request;
    struct scene *scene;
    struct error error;
    char path[]; /* a copy, since the thread may outlive the render */
};

static void *compile(void *context) {
    struct compilation *compilation = context;
    compilation->scene = scene_compile(&compilation->request, &compilation->error);
    return NULL;
}

/* Signals and views are served meanwhile, but no tile of the last frame is handed out. */
static struct scene *compile_aside(struct render *render, const struct scene_request *request,
                                   struct error *error) {
    size_t path_size = strlen(request->path) + 1;
    struct compilation *compilation = allocate(1, sizeof *compilation + path_size);
    compilation->request = *request;
    compilation->request.path = memcpy(compilation->path, request->path, path_size);
    scheduler_hold(render->scheduler, true);
    if (!loop_offload(render, compile, compilation)) {
        return NULL;
    }
    scheduler_hold(render->scheduler, render->held);
    struct scene *scene = compilation->scene;
    *error = compilation->error;
    free(compilation);
    return scene;
}

static bool load_scene(struct render *render, struct error *error) {
    if (render->scene && render->frame <= render->scene->last_frame) {
        return true;
    }
    const struct render_options *options = render->options;
    bool may_be_flashed =
        options->port_count > 0 || options->flash_board || options->expects_guests;
    struct scene_request request = {
        .path = options->scene_path,
        .options = options->scene,
        .frame = render->frame,
        .last_frame = render->last_frame,
        .reel = may_be_flashed ? REEL_WHOLE : REEL_USUAL,
        .width = options->width,
        .height = options->height,
        .tell = render->observers_started ? NULL : options->tell_compiling,
    };
    struct scene *scene = compile_aside(render, &request, error);
    if (!scene) {
        loop_heed_signals(render);
        return false;
    }
    scene_free(render->scene);
    render->scene = scene;
    return true;
}

static void tell_new_notes(struct render *render) {
    const struct notes *notes = &render->scene->notes;
    for (size_t i = 0; i < notes->count; i++) {
        if (add_note(&render->notes, "%s", notes->lines[i])) {
            render_notice(render, "note: %s", render->notes.lines[render->notes.count - 1]);
        }
    }
}

static bool start_boards(struct render *render, struct error *error) {
    if (render->links) {
        return true;
    }
    render->held = true;
    scheduler_hold(render->scheduler, true);
    bool started = provision_all(render, error);
    render->provisioned_at = render_now(render);
    return loop_heed_signals(render) && started;
}

/* The last picture makes an unnamed store needless, so it is not brought up to date. */
static bool write_frame(struct render *render, struct error *error) {
    bool stays = render->frame < render->last_frame || render->options->quilt_path;
    if (!files_write_picture(render->task.picture, render->output, render, error) ||
        (stays && !store_end_frame(render->store, render->output, error))) {
        return false;
    }
    render->finished = render->frame == render->last_frame;
    if (render->finished) {
        loop_await_stacks(render);
    }
    TELL_OBSERVERS(render, frame_written);
    return true;
}

/* After a failure in mid-frame, whose reason gains a line about the store. */
static void keep_tiles(struct render *render, struct error *error) {
    const struct picture *picture = render->task.picture;
    struct error *reason = &render->error;
    render_end(render, RENDER_FAILED, error->text);
    if (!store_flush(render->store, true, error)) {
        if (strcmp(error->text, reason->text) != 0) {
            fail(reason, "%s\n%s", reason->text, error->text);
        }
    } else if (picture->done > 0) {
        fail(reason, "%s\n%u of %u tiles are kept in %s: the same command%s goes on from there",
             reason->text, picture->done, picture->tiles, store_path(render->store),
             render->options->restart ? " without --restart" : "");
    }
}

static bool draw_frame(struct render *render, struct error *error) {
    double began_at = render_now(render);
    if (!load_scene(render, error)) {
        return false;
    }
    set_task(render);
    bool first = render->frame == render->first_frame;
    struct picture *picture = render->task.picture;
    uint32_t doubtful;
    if ((first && !(provision_check(render, error) && files_open(render, error))) ||
        !store_begin_frame(render->store, render->frame, render->scene->source_hash,
                           render->scene->compiled->identity, picture, error) ||
        !store_load(render->store, render->frame, picture, &doubtful, error) ||
        !provision_again(render, error)) {
        return false;
    }
    bool written = store_has_written(render->store, render->output);
    render->resumed = picture->done;
    render->tiles_in_all += picture->tiles;
    render->resumed_in_all += written ? picture->tiles : picture->done;
    for (size_t index = 0; index < render->line_count; index++) {
        render->lines[index]->tiles_at_frame = render->lines[index]->worker->tiles;
    }
    scheduler_begin(render->scheduler, &render->task, loop_now(render));
    if (first && !start_observers(render, error)) {
        return false;
    }
    TELL_OBSERVERS(render, frame_begun);
    if (first) {
        files_tell_of_stores(render);
    }
    tell_new_notes(render);
    if (written) {
        render_notice(render, "%s was written by an earlier run", render->output);
        render->finished = render->frame == render->last_frame;
        return true;
    }
    if (resume_frame(render, doubtful) &&
        (picture_is_whole(picture) || start_boards(render, error)) && loop_collect(render) &&
        write_frame(render, error)) {
        if (render->resumed == 0) {
            render->frame_seconds = render_now(render) - MAX(began_at, render->provisioned_at);
        }
        return true;
    }
    keep_tiles(render, error);
    return false;
}

static bool draw_frames(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    render->catalogue = catalogue_open(error);
    if (!render->catalogue || !loop_open(render, error)) {
        return false;
    }
    if (!files_check_names(options, error) || !provision_check_names(render, error)) {
        return render_end(render, RENDER_MISUSED, error->text);
    }
    render->scheduler = scheduler_new(&line_scheduler_events, options->audit, arc4random());
    render->frame = render->first_frame = MAX(options->first_frame, 1);
    render->last_frame = MAX(options->last_frame, render->first_frame);
    while (draw_frame(render, error) && !render->finished) {
        render->frame++;
    }
    return render->finished && (!options->report_path || report_write(render, error));
}

/* Ending */

static void close_wire_log(struct render *render) {
    FILE *log = render->wire_log;
    render->wire_log = NULL;
    if (log && (ferror(log) | fclose(log)) != 0) {
        render_warn(render, "the log %s could not be written whole",
                    render->options->wire_log_path);
    }
}

static void release(struct render *render) {
    lines_free(render);
    links_free(render->links);
    scheduler_free(render->scheduler);
    store_close(render->store, render->finished);
    loop_close(render);
    scene_free(render->scene);
    tailor_free(&render->tailor);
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
    close_wire_log(&render);
    TELL_OBSERVERS(&render, stop, render.result);
    render.observers_started = 0;
    release(&render);
    *error = render.error;
    return render.result;
}
