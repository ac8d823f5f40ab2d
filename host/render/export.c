#include "host/base/memory.h"
#include "host/render/internal.h"
#include <limits.h>
#include <stdlib.h>

static bool export_frame(struct store *store, unsigned frame, const char *output,
                         struct export_tally *tally, struct error *error) {
    const struct store_job *job = store_job(store);
    struct picture *picture = picture_new(job->width, job->height);
    uint32_t doubtful;
    bool exported = store_load(store, frame, picture, &doubtful, error) &&
                    files_write_picture(picture, output, NULL, error);
    tally->pictures++;
    tally->done += picture->done;
    tally->tiles += picture->tiles;
    picture_free(picture);
    return exported;
}

/* A numbered output takes every frame that has tiles, and any other the last. */
static bool export_frames(struct store *store, const char *output, struct export_tally *tally,
                          struct error *error) {
    bool numbered = files_is_numbered(output);
    unsigned frame = store_next_frame(store, 0);
    if (frame == 0) {
        return export_frame(store, frame, output, tally, error);
    }
    bool exported = true;
    for (unsigned next; exported && frame != 0; frame = next) {
        next = store_next_frame(store, frame);
        if (numbered || next == 0) {
            char *name = numbered ? files_number(output, frame) : format_text("%s", output);
            exported = export_frame(store, frame, name, tally, error);
            free(name);
        }
    }
    return exported;
}

enum render_result render_export(const char *quilt_path, const char *output, double fps,
                                 struct export_tally *tally, struct error *error) {
    if (!files_check_format(output, error) || !files_check_distinct(output, quilt_path, error)) {
        return RENDER_MISUSED;
    }
    struct store *store = store_read(quilt_path, error);
    if (!store) {
        return RENDER_FAILED;
    }
    tally->damaged = store_condition(store) == STORE_DAMAGED;
    struct gif_request gif = {
        .path = output, .store = store, .first_frame = 1, .last_frame = UINT_MAX, .fps = fps};
    bool exported = files_is_gif(output) ? gif_write(&gif, tally, error)
                                         : export_frames(store, output, tally, error);
    store_close(store, false);
    return exported ? RENDER_DONE : RENDER_FAILED;
}
