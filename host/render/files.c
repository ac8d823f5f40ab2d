/* A render's files: naming them, opening them, and writing its pictures. */
#include "core/math/crc.h"
#include "host/base/memory.h"
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/render/internal.h"
#include "host/store/encoder.h"
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* Of an output's name, leaving a store room for its own ending and for SQLite's "-journal". */
#define MOST_NAME_BYTES 200

#define MOST_STORES_NAMED 3

bool files_is_gif(const char *output) {
    return path_has_extension(output, ".gif");
}

/* A lone # elsewhere, as in "take #3.png", is part of a name. */
static bool asks_for_number(const char *output) {
    return strstr(path_name(output), "##") || strstr(path_name(output), "#.");
}

bool files_check_format(const char *output, struct error *error) {
    if (files_is_gif(output)) {
        return !asks_for_number(output) ||
               fail(error, "%s: a GIF holds all its frames, so its name takes no run of #", output);
    }
    return path_has_extension(output, ".png") || path_has_extension(output, ".ppm") ||
           fail(error, "%s: a picture's name must end in .png, .ppm or .gif", output);
}

/* Where the file is or would be, however the path spells it. */
static char *locate(const char *path) {
    char *place = realpath(path, NULL);
    if (!place) {
        const char *name = path_name(path);
        char *folder = format_text("%.*s.", (int)(name - path), path);
        char *real_folder = realpath(folder, NULL);
        place = format_text("%s/%s", real_folder ? real_folder : folder, name);
        free(real_folder);
        free(folder);
    }
    return place;
}

bool files_check_distinct(const char *one, const char *other, struct error *error) {
    if (!one || !other || output_is_stream(one)) {
        return true;
    }
    char *places[] = {locate(one), locate(other)};
    bool distinct = strcmp(places[0], places[1]) != 0;
    free(places[0]);
    free(places[1]);
    return distinct || fail(error, "%s is named twice, and would be overwritten", one);
}

static bool check_output_name(const struct render_options *options, struct error *error) {
    if (!files_check_format(options->output, error)) {
        return false;
    }
    if (options->last_frame > options->first_frame && !files_is_gif(options->output) &&
        !files_is_numbered(options->output)) {
        return fail(error,
                    "%s: with --frames, the name needs a run of # for the frame's number, "
                    "as in frame-###.png, or the ending .gif",
                    options->output);
    }
    if (options->first_frame == 0 && asks_for_number(options->output)) {
        return fail(error,
                    "%s: a run of # stands for a frame's number; say which frames to draw, as in "
                    "--frames 1-48",
                    options->output);
    }
    return true;
}

bool files_check_names(const struct render_options *options, struct error *error) {
    if (options->output && !check_output_name(options, error)) {
        return false;
    }
    const char *paths[] = {options->scene_path, options->output, options->quilt_path,
                           options->report_path, options->wire_log_path};
    for (size_t one = 0; one < COUNT_OF(paths); one++) {
        for (size_t other = 0; other < one; other++) {
            if (!files_check_distinct(paths[one], paths[other], error)) {
                return false;
            }
        }
    }
    return true;
}

bool files_is_numbered(const char *output) {
    return strchr(path_name(output), '#') && !files_is_gif(output);
}

char *files_number(const char *output, unsigned frame) {
    const char *end = strrchr(output, '#') + 1;
    const char *start = end;
    while (start > output && start[-1] == '#') {
        start--;
    }
    return format_text("%.*s%0*u%s", (int)(start - output), output, (int)(end - start), frame, end);
}

char *files_name_frame(const struct render_options *options, unsigned frame) {
    const char *output = options->output ? options->output : "";
    return options->first_frame > 0 && files_is_numbered(output) ? files_number(output, frame)
                                                                 : format_text("%s", output);
}

/* A later release must find the same name, or it would not resume. */
static char *store_beside(const char *output, const struct store_job *job) {
    const char *name = path_name(output);
    char *identity = format_text("%016llx %ux%u %u %u %s", (unsigned long long)job->source_hash,
                                 job->width, job->height, job->samples, job->contrast, name);
    uint32_t crc = RQ_CRC_START;
    for (const char *at = identity; *at; at++) {
        crc = rq_crc_add(crc, (uint8_t)*at);
    }
    free(identity);
    return format_text("%.*s.%08x.quilt", (int)(name - output) + MOST_NAME_BYTES, output, ~crc);
}

static int is_interrupted(void *render) {
    return !loop_heed_signals(render);
}

static bool check_outputs(const struct render_options *options, unsigned frame,
                          struct error *error) {
    char *output = files_name_frame(options, frame);
    bool writable = (!options->output || output_check(output, error)) &&
                    (!options->report_path || output_check(options->report_path, error)) &&
                    (!options->wire_log_path || output_check(options->wire_log_path, error));
    free(output);
    return writable;
}

/* Events wait if there are views or boards, which still have the last job's scene. */
static struct store *open_store(struct render *render, const struct store_job *job,
                                struct error *error) {
    const struct render_options *options = render->options;
    if (!options->output) {
        return store_without_file();
    }
    char *beside = store_beside(options->output, job);
    struct store *store = store_open(
        options->quilt_path ? options->quilt_path : beside, job, path_name(options->scene_path),
        (struct store_options){.named = options->quilt_path,
                               .restart = options->restart,
                               .is_interrupted = render->store ? NULL : is_interrupted,
                               .context = render},
        error);
    free(beside);
    return store;
}

/* A save that changes nothing loses no tile. */
static bool change_store(struct render *render, struct error *error) {
    const rq_job *job = &render->task.job;
    struct store_job stored = {render->scene->source_hash, job->width, job->height, job->samples,
                               job->contrast};
    if (render->store && store_path(render->store) &&
        memcmp(store_job(render->store), &stored, sizeof stored) == 0) {
        return store_flush(render->store, true, error);
    }
    struct store *store = open_store(render, &stored, error);
    if (store) {
        store_close(render->store, true);
        render->store = store;
        lines_enrol(render);
    }
    return store;
}

bool files_open(struct render *render, struct error *error) {
    const struct render_options *options = render->options;
    if (!check_outputs(options, render->first_frame, error) || !change_store(render, error)) {
        return false;
    }
    if (options->wire_log_path && !render->wire_log) {
        render->wire_log = output_open_in_place(options->wire_log_path);
        return render->wire_log ||
               fail(error, "cannot write %s: %s", options->wire_log_path, strerror(errno));
    }
    return true;
}

static int is_unnamed_store(const struct dirent *entry) {
    return fnmatch("*.????????.quilt", entry->d_name, 0) == 0;
}

/* An edit makes another job, and nothing but the user removes the store of the old one. */
static void tell_other_stores(struct render *render) {
    const char *output = render->options->output, *name = path_name(output);
    size_t length = strnlen(name, MOST_NAME_BYTES), others = 0;
    char *folder = format_text("%.*s.", (int)(name - output), output);
    struct dirent **entries = NULL;
    struct error list = {""};
    int count = scandir(folder, &entries, is_unnamed_store, alphasort);
    for (int index = 0; index < count; index++) {
        const char *found = entries[index]->d_name;
        if (strlen(found) == length + strlen(".01234567.quilt") &&
            strncmp(found, name, length) == 0 &&
            strcmp(found, path_name(store_path(render->store))) != 0 &&
            ++others <= MOST_STORES_NAMED) {
            fail(&list, "%s%s%.*s%s", list.text, others > 1 ? ", " : "", (int)(name - output),
                 output, found);
        }
        free(entries[index]);
    }
    free(entries);
    free(folder);
    if (others > MOST_STORES_NAMED) {
        fail(&list, "%s and %zu more", list.text, others - MOST_STORES_NAMED);
    }
    if (others > 0) {
        render_notice(render,
                      "tiles of %s, such as this scene before an edit, are still in %s. "
                      "Delete what you will not finish",
                      others == 1 ? "another job" : "other jobs", list.text);
    }
}

void files_tell_of_stores(struct render *render) {
    const char *path = store_path(render->store);
    if (!path) {
        return;
    }
    if (store_condition(render->store) == STORE_DAMAGED) {
        render_warn(render, "%s was damaged. What is sound is kept, and the rest is traced again",
                    path);
    } else if (store_condition(render->store) == STORE_OF_FORMAT_1) {
        render_notice(render,
                      "%s had no checksums. It has them from now on, and older releases cannot "
                      "read it",
                      path);
    }
    tell_other_stores(render);
}

bool files_write_picture(const struct picture *picture, const char *path, struct render *render,
                         struct error *error) {
    struct output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    enum encoding encoding = path_has_extension(path, ".ppm") ? ENCODING_PPM : ENCODING_PNG;
    struct encoder *encoder = encoder_new(picture, encoding, output.stream);
    bool going = true;
    while (going && !encoder_is_done(encoder)) {
        going =
            (!render || loop_heed_signals(render)) &&
            (encoder_step(encoder, error) || fail(error, "cannot write %s: %s", path, error->text));
    }
    encoder_free(encoder);
    if (!going) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output, error);
}

/* The last picture makes an unnamed store needless, so it is not brought up to date. */
bool files_write_output(struct render *render, struct error *error) {
    if (files_is_gif(render->output)) {
        struct gif_request gif = {.path = render->output,
                                  .store = render->store,
                                  .first_frame = render->first_frame,
                                  .last_frame = render->last_frame,
                                  .fps = render->options->fps,
                                  .render = render};
        return store_flush(render->store, true, error) &&
               gif_write(&gif, &(struct export_tally){0}, error);
    }
    bool stays = render->frame < render->last_frame || render->options->quilt_path;
    return files_write_picture(render->task.picture, render->output, render, error) &&
           (!stays || store_end_frame(render->store, render->output, error));
}
