/* --watch: noticing that a file of the scene has been saved.
 *
 * It asks for the files' stamps, where inotify would need a watch on every folder and link that
 * leads to one, and would miss a save on a shared folder. */
#include "host/base/path.h"
#include "host/render/internal.h"

/* An editor may remove or empty a file some time before it writes the new one. */
#define MOST_EMPTY_SECONDS 0.5

void watch_files(struct render *render, const struct inputs *read, bool anew) {
    const char *output = render->options->output;
    if (anew) {
        inputs_clear(&render->watch.inputs);
    }
    for (const struct input *file = read->files; file < read->files + read->count; file++) {
        if (!output || !path_is_same(file->path, output)) { /* or each picture would be a save */
            inputs_add(&render->watch.inputs, file->path, file->stamp);
        }
    }
}

/* A save is over at the first tick that finds no more change. */
void watch_tick(struct render *render) {
    struct watch *watch = &render->watch;
    double now = render_now(render);
    bool changing = false;
    for (size_t index = 0; index < watch->inputs.count; index++) {
        struct input *file = &watch->inputs.files[index];
        struct file_stamp stamp = stamp_of(file->path);
        if (stamps_differ(stamp, file->stamp)) {
            changing = true;
            file->stamp = stamp;
            watch->settles_at = now + (stamp.size == 0 ? MOST_EMPTY_SECONDS : 0);
        }
    }
    if (!changing && watch->settles_at > 0 && now >= watch->settles_at) {
        watch->settles_at = 0;
        watch->saved = true;
    }
}

bool watch_has_dropped(const struct render *render) {
    return render->watch.saved || render->watch.mistake.text[0];
}

bool watch_note_mistake(struct render *render, const char *reason) {
    if (!render->options->watch) {
        return render_end(render, RENDER_FAILED, reason);
    }
    if (render_goes_on(render)) {
        fail(&render->watch.mistake, "%s", reason);
    }
    return false;
}
