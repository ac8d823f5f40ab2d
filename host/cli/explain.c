/* The command `explain`. */
#include "host/cli/bundle.h"
#include "host/cli/commands.h"
#include "host/explain/recorder.h"
#include "host/scene/pack/source_map.h"
#include "host/view/ray_tree.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_RAYS 50000

static void write_bytes(void *file, const char *bytes, size_t count) {
    fwrite_unlocked(bytes, 1, count, file);
}

static json_t *record_pixel(const struct arguments *arguments, const struct scene *scene,
                            const rq_job *job) {
    static rq_workspace work;
    bool is_bundled = strcmp(scene->path, arguments->operand) != 0;
    struct source_map *brief = is_bundled ? source_map_without_folders(scene->source_map) : NULL;
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    rq_start(&work, scene->compiled, job);
    explain_pixel(&(struct pixel_question){&work, brief ? brief : scene->source_map,
                                           arguments->pixel_x, arguments->pixel_y, MOST_RAYS,
                                           write_bytes, file});
    fclose(file);
    json_t *explanation = json_loadb(text, size, 0, NULL);
    free(text);
    free(brief);
    return explanation;
}

static enum exit_status explain(const struct arguments *arguments, const struct scene *scene,
                                unsigned frame, struct error *error) {
    rq_job job = scene_job(scene, bundle_wishes(arguments));
    job.camera = scene_camera(scene, frame);
    if (arguments->pixel_x >= job.width || arguments->pixel_y >= job.height) {
        fail(error, "a picture of %ux%u has no pixel %u,%u; they run from 0,0 to %u,%u", job.width,
             job.height, arguments->pixel_x, arguments->pixel_y, job.width - 1U, job.height - 1U);
        return STATUS_MISUSED;
    }
    json_t *explanation = record_pixel(arguments, scene, &job);
    if (arguments->json) {
        json_dumpf(explanation, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
    } else {
        ray_tree_print(explanation);
    }
    json_decref(explanation);
    return STATUS_DONE;
}

enum exit_status run_explain(const struct arguments *arguments, const struct catalogue *catalogue,
                             struct error *error) {
    (void)catalogue;
    if (arguments->first_frame != arguments->last_frame) {
        fail(error, "explain takes one frame, such as --frames %u", arguments->first_frame);
        return STATUS_MISUSED;
    }
    struct scene_request request = {.frame = arguments->first_frame ? arguments->first_frame : 1,
                                    .tell = bundle_tell};
    struct scene *scene = bundle_compile(arguments, request, &(struct notes){0}, error);
    enum exit_status status =
        scene ? explain(arguments, scene, request.frame, error) : STATUS_FAILED;
    scene_free(scene);
    return status;
}
