/* Compiles a scene, checks it as a board would, and writes its pixels to standard output. */
#include <stdio.h>
#include <stdlib.h>

#include "host/base/text.h"
#include "host/scene/scene.h"

static uint16_t number(const char *word) {
    return (uint16_t)strtoul(word, NULL, 10);
}

static bool draw(const rq_scene *scene, const rq_job *job, struct error *error) {
    static rq_workspace work;
    if (rq_check_scene(scene, scene->size) != RQ_OK || rq_start(&work, scene, job) != RQ_OK) {
        return fail(error, "the core refuses this scene or job");
    }
    for (uint16_t y = 0; y < job->height; y++) {
        for (uint16_t x = 0; x < job->width; x++) {
            fwrite(rq_render_pixel(&work, x, y), sizeof(rq_pixel), 1, stdout);
        }
    }
    return true;
}

int main(int count, char **words) {
    if (count != 7) {
        fputs("usage: draw SCENE FRAME WIDTH HEIGHT SAMPLES CONTRAST\n", stderr);
        return 2;
    }
    struct error error;
    struct scene *scene = scene_load(words[1], number(words[2]), &error);
    bool drawn = false;
    if (scene) {
        rq_job job = {number(words[3]), number(words[4]), number(words[5]), number(words[6]),
                      scene_camera(scene, number(words[2]))};
        drawn = draw(scene->compiled, &job, &error);
    }
    scene_free(scene);
    if (!drawn) {
        say("%s", error.text);
    }
    return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}
