#include "host/base/memory.h"
#include "host/render/internal.h"
#include <stdlib.h>

struct tally {
    uint32_t done, tiles;
};

static bool export_frame(struct store *store, unsigned frame, const char *output,
                         struct tally *tally, struct error *error) {
    const struct store_job *job = store_job(store);
    struct picture *picture = picture_new(job->width, job->height);
    uint32_t outdated;
    bool exported = store_load(store, frame, picture, &outdated, error) &&
                    files_write_picture(picture, output, error);
    if (picture->done <= tally->done || tally->tiles == 0) {
        *tally = (struct tally){picture->done, picture->tiles};
    }
    picture_free(picture);
    return exported;
}

/* A frame whose tiles were let go when it was written is not replaced with an empty one. */
static bool export_frames(struct store *store, const char *pattern, struct tally *tally,
                          struct error *error) {
    bool exported = true;
    for (size_t index = 0; exported && index < store_frame_count(store); index++) {
        unsigned frame = store_frame(store, index);
        char *output = files_number(pattern, frame);
        exported = export_frame(store, frame, output, tally, error);
        free(output);
    }
    return exported;
}

enum render_result render_export(const char *quilt_path, const char *output, uint32_t *done,
                                 uint32_t *tiles, struct error *error) {
    if (!files_check_format(output, error) || !files_check_distinct(output, quilt_path, error)) {
        return RENDER_MISUSED;
    }
    struct store *store = store_read(quilt_path, error);
    if (!store) {
        return RENDER_FAILED;
    }
    size_t frames = store_frame_count(store);
    struct tally tally = {0};
    bool exported = frames > 0 && files_is_numbered(output)
                        ? export_frames(store, output, &tally, error)
                        : export_frame(store, frames > 0 ? store_frame(store, frames - 1) : 1,
                                       output, &tally, error);
    store_close(store, false);
    *done = tally.done;
    *tiles = tally.tiles;
    return exported ? RENDER_DONE : RENDER_FAILED;
}
