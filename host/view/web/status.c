#include "host/view/web/status.h"

#include "host/base/json.h"
#include "host/base/path.h"
#include "host/view/phrases.h"
#include <string.h>

static json_t *describe_worker(struct worker_status worker) {
    return json_pack("{so so si ss ss sI sI sf sI sI}", "name", printable_json(worker.name),
                     "board", printable_json(worker.board), "maker", worker.maker, "state",
                     worker_state_name(worker.state), "activity", phrase_activity(&worker).text,
                     "tiles", (json_int_t)worker.tiles, "retries", (json_int_t)worker.retries,
                     "pace", worker.pace, "ram_bytes", (json_int_t)worker.ram_bytes, "ram_budget",
                     (json_int_t)worker.ram_budget);
}

/* Those who have tiles in the picture. */
static json_t *describe_makers(const struct render *render, size_t count) {
    json_t *makers = json_array();
    for (size_t mark = 1; mark <= count; mark++) {
        struct maker_status maker = render_maker(render, (uint16_t)mark);
        if (maker.tiles > 0) {
            json_array_append_new(makers, json_pack("{si so so sI}", "maker", (int)mark, "name",
                                                    printable_json(maker.name), "board",
                                                    printable_json(maker.board), "tiles",
                                                    (json_int_t)maker.tiles));
        }
    }
    return makers;
}

static json_t *describe_estimate(double seconds) {
    return seconds < 0 ? json_null() : json_real(seconds);
}

static const char *state_name(const struct render_status *status) {
    if (status->mistake) {
        return "failed";
    }
    if (status->watching && status->finished) {
        return "done";
    }
    return status->waiting ? "waiting" : "rendering";
}

/* The paths in it begin with the scene's folder, which is left out. */
static json_t *describe_mistake(const struct render_status *status) {
    if (!status->mistake) {
        return json_null();
    }
    const char *folder = status->scene_path;
    size_t length = (size_t)(path_name(folder) - folder);
    struct error shown = {""};
    char *end = shown.text;
    for (const char *at = status->mistake; *at;) {
        if (length > 0 && strncmp(at, folder, length) == 0) {
            at += length;
        } else {
            *end++ = *at++;
        }
    }
    json_t *lines = json_array();
    for (char *rest = shown.text; rest;) {
        json_array_append_new(lines, printable_json(strsep(&rest, "\n")));
    }
    return lines;
}

/* Watchers get the files' names, but not the folders of this machine. */
json_t *status_describe(const struct render *render, const char *ending) {
    struct render_status status = render_status(render);
    const struct picture *picture = status.picture;
    json_t *workers = json_array();
    for (size_t i = 0; i < status.worker_count; i++) {
        json_array_append_new(workers, describe_worker(render_worker(render, i)));
    }
    const char *state = state_name(&status);
    json_t *object = json_pack("{ss ss so so}", "state", ending ? ending : state, "outlook",
                               phrase_outlook(&status).text, "scene",
                               printable_json(path_name(status.scene_path)), "output",
                               printable_json(path_name(status.output)));
    json_t *figures = json_pack(
        "{si si sI sI sI sI sI sf so so}", "width", picture->width, "height", picture->height,
        "tiles", (json_int_t)picture->tiles, "done", (json_int_t)picture->done, "frame",
        (json_int_t)status.frame, "first_frame", (json_int_t)status.first_frame, "last_frame",
        (json_int_t)status.last_frame, "seconds", status.seconds, "seconds_left",
        describe_estimate(status.seconds_left), "workers", workers);
    json_object_update_new(object, figures);
    json_object_update_new(object,
                           json_pack("{sI sI so so}", "job_tiles", (json_int_t)status.job_tiles,
                                     "job_done", (json_int_t)status.job_done, "job_seconds_left",
                                     describe_estimate(status.job_seconds_left), "makers",
                                     describe_makers(render, status.maker_count)));
    json_object_update_new(object, json_pack("{sb so}", "watching", status.watching && !ending,
                                             "mistake", describe_mistake(&status)));
    return object;
}
