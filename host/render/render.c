/* A render from start to end. Options, scene and outputs are checked before a file is touched. */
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

bool render_goes_on(const struct render *render) {
    return render->result == RENDER_DONE && !watch_has_dropped(render) && !render->form.is_new;
}

struct job_wishes render_wishes(const struct render_options *options) {
    return (struct job_wishes){options->width, options->height, options->samples, options->contrast,
                               options->noise};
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

static struct scene *compile_frame(struct render *render, unsigned frame, struct error *error) {
    const struct render_options *options = render->options;
    bool may_be_flashed =
        options->port_count > 0 || options->flash_board || options->expects_guests;
    struct scene_request request = {
        .path = options->scene_path,
        .options = options->scene,
        .frame = frame,
        .last_frame = frame == render->first_frame ? options->last_frame : render->last_frame,
        .reel = may_be_flashed ? REEL_WHOLE : REEL_USUAL,
        .width = options->width,
        .height = options->height,
        .identity = render->form.identity,
        .tell = render->observers_started ? NULL : options->tell_compiling,
    };
    return compile_aside(render, &request, error);
}

/* All but the picture. The first frame settles the size. */
static void set_task(struct render *render, unsigned frame) {
    const struct render_options *options = render->options;
    const struct scene *scene = render->scene;
    struct task *task = &render->task;
    if (frame == render->first_frame) {
        task->job = scene_job(scene, render_wishes(options));
    }
    task->job.camera = scene_camera(scene, frame);
    task->scene = scene->compiled;
    task->demand = scene_demand(scene, &task->job);
}

/* A scene that has a mistake, or that the boards cannot hold, leaves the last one in place. */
static bool load_scene(struct render *render, unsigned frame, struct error *error) {
    bool first = frame == render->first_frame;
    if (!first && frame <= render->scene->last_frame) {
        set_task(render, frame);
        return true;
    }
    struct scene *scene = compile_frame(render, frame, error);
    if (!scene) {
        loop_heed_signals(render);
        return false;
    }
    struct scene *last_scene = render->scene;
    struct task last_task = render->task;
    render->scene = scene;
    set_task(render, frame);
    bool fits = !(first || render->options->watch) || provision_check(render, error);
    if (!fits) {
        render->scene = last_scene;
        render->task = last_task;
    }
    scene_free(fits ? last_scene : scene);
    return fits;
}

static void set_picture(struct render *render, unsigned frame, uint16_t width, uint16_t height) {
    render->frame = frame;
    picture_free(render->task.picture);
    render->task.picture = picture_new(width, height);
    free(render->output);
    render->output = files_name_frame(render->options, frame);
}

/* With the first frame's scene loaded. */
static bool begin_job(struct render *render, struct error *error) {
    unsigned last_asked = render->options->last_frame;
    render->last_frame = last_asked == SCENE_LAST_FRAME ? render->scene->frames
                                                        : MAX(last_asked, render->first_frame);
    render->finished = false;
    render->frame_seconds = 0;
    render->notes.count = 0;
    return files_open(render, error);
}

static void tell_new_notes(struct render *render) {
    const struct notes *notes = &render->scene->notes;
    for (size_t i = 0; i < notes->count; i++) {
        if (add_note(&render->notes, "%s", notes->lines[i])) {
            render_notice(render, "note: %s", render->notes.lines[render->notes.count - 1]);
        }
    }
    unsigned frames = render->scene->frames;
    if (frames > 1 && render->options->first_frame == 0 && files_is_gif(render->output)) {
        render_notice(render, "note: this is the first of %u frames; --frames all draws them all",
                      frames);
    } else if (frames == 1 && render->options->last_frame == SCENE_LAST_FRAME) {
        render_notice(render, "note: the scene has one frame; picture { frames = 48 } gives more");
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

static void end_frame(struct render *render) {
    render->finished = render->frame == render->last_frame;
    render->job_seconds = render_now(render) - render->job_began_at;
}

static bool write_frame(struct render *render, struct error *error) {
    if (files_is_gif(render->output) && render->frame < render->last_frame) {
        return store_flush(render->store, true, error);
    }
    if (render->options->output && !files_write_output(render, error)) {
        return false;
    }
    end_frame(render);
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
    } else if (picture->done > 0 && store_path(render->store)) {
        fail(reason, "%s\n%u of %u tiles are kept in %s: the same command%s goes on from there",
             reason->text, picture->done, picture->tiles, store_path(render->store),
             render->options->restart ? " without --restart" : "");
    }
}

static bool draw_frame(struct render *render, unsigned frame, struct error *error) {
    render->frame_began_at = render_now(render);
    if (!load_scene(render, frame, error)) {
        return watch_note_mistake(render, error->text);
    }
    bool first = frame == render->first_frame, first_ever = !render->links;
    if (first && !begin_job(render, error)) {
        return render_end(render, RENDER_FAILED, error->text);
    }
    set_picture(render, frame, render->task.job.width, render->task.job.height);
    struct picture *picture = render->task.picture;
    uint32_t doubtful;
    if (!store_begin_frame(render->store, render->frame, render->scene->source_hash,
                           render->scene->compiled->identity, picture, error) ||
        !store_load(render->store, render->frame, picture, &doubtful, error) ||
        !provision_again(render, error)) {
        return render_end(render, RENDER_FAILED, error->text);
    }
    if (first && form_adopt(render, store_other_identity(render->store))) {
        return false;
    }
    bool written = store_has_written(render->store, render->output);
    render->resumed = picture->done;
    render->tiles_in_all += picture->tiles;
    render->resumed_in_all += written ? picture->tiles : picture->done;
    scheduler_begin(render->scheduler, &render->task, loop_now(render));
    lines_begin_frame(render);
    if (!start_observers(render, error)) {
        return render_end(render, RENDER_FAILED, error->text);
    }
    TELL_OBSERVERS(render, frame_begun);
    if (first && first_ever) {
        files_tell_of_stores(render);
    }
    tell_new_notes(render);
    if (written) {
        render_notice(render, "%s was written by an earlier run", render->output);
        end_frame(render);
        return true;
    }
    if (resume_frame(render, doubtful) &&
        (picture_is_whole(picture) || start_boards(render, error)) && loop_collect(render) &&
        write_frame(render, error)) {
        if (render->resumed == 0) {
            render->frame_seconds = render_frame_seconds(render);
        }
        return true;
    }
    if (render->result != RENDER_DONE || render_goes_on(render)) {
        keep_tiles(render, error);
    }
    return false;
}

static bool draw_job(struct render *render, struct error *error) {
    const uint64_t earlier_tiles = render->tiles_in_all;
    unsigned frame = render->first_frame;
    do {
        render->form.is_new = false;
        if (draw_frame(render, frame, error)) {
            frame++;
        } else if (render->result == RENDER_DONE && render->form.is_new) {
            render->tiles_in_all = earlier_tiles;
        } else {
            return false;
        }
    } while (!render->finished);
    return !render->options->report_path || report_write(render, error) ||
           render_end(render, RENDER_FAILED, error->text);
}

/* Watching */

/* The views need a picture and a store, even if no scene has been sound so far. */
static bool show_mistake(struct render *render, struct error *error) {
    if (render->observers_started == 0) {
        set_picture(render, render->first_frame, RQ_TILE_SIDE, RQ_TILE_SIDE);
        render->store = store_without_file();
        if (!start_observers(render, error)) {
            return false;
        }
        TELL_OBSERVERS(render, frame_begun);
    }
    render_warn(render, "%s", render->watch.mistake.text);
    return true;
}

/* Until the render is ended. */
static void draw_at_each_save(struct render *render, struct error *error) {
    const char *path = render->options->scene_path;
    inputs_add(&render->watch.inputs, path, stamp_of(path));
    for (;;) {
        if (draw_job(render, error)) {
            store_drop_file(render->store);
        }
        if (render->result != RENDER_DONE ||
            (render->watch.mistake.text[0] && !show_mistake(render, error)) ||
            !loop_await_save(render)) {
            return;
        }
        render->watch.saved = false;
        render->watch.mistake.text[0] = '\0';
        render->job_began_at = render_now(render);
    }
}

static bool run(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    if (!loop_open(render, error)) {
        return false;
    }
    if (!files_check_names(options, error) || !provision_check_names(render, error)) {
        return render_end(render, RENDER_MISUSED, error->text);
    }
    render->scheduler = scheduler_new(&line_scheduler_events, options->audit, arc4random());
    render->last_frame = render->first_frame = MAX(options->first_frame, 1);
    if (options->watch) {
        draw_at_each_save(render, error);
        return false;
    }
    return draw_job(render, error);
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
    picture_free(render->task.picture);
    inputs_clear(&render->watch.inputs);
    free(render->output);
}

enum render_result render_run(const struct render_options *options,
                              const struct catalogue *catalogue, struct error *error) {
    struct render render = {.options = options, .catalogue = catalogue};
    render.started_at = render_now(&render);
    error->text[0] = '\0';
    if (run(&render, error)) {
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
