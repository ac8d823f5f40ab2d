/* count_rays SCENE SIDE: traces a square picture with cut-offs off, and prints its rays as JSON. */
#include "core/tracer/observer.h"
#include "host/scene/scene.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long tally[RQ_EVENT_COUNT];

void count_event(rq_event event, const rq_tracer *work, const void *subject) {
    (void)work, (void)subject;
    tally[event]++;
}

int main(int argc, char **argv) {
    static rq_workspace work;
    struct error error = {"usage: count_rays SCENE SIDE"};
    struct scene *scene = argc == 3 ? scene_load(argv[1], 1, &error) : NULL;
    uint16_t side = scene ? (uint16_t)strtoul(argv[2], NULL, 10) : 0;
    if (!scene || rq_start(&work, scene->compiled, &(rq_job){side, side, 1, 0, 0}) != RQ_OK) {
        errx(EXIT_FAILURE, "%s", error.text);
    }
    unsigned long eye_hits = 0;
    for (unsigned i = 0; i < (unsigned)side * side; i++) {
        unsigned long hits = tally[RQ_EVENT_HIT];
        rq_render_pixel(&work, (uint16_t)(i % side), (uint16_t)(i / side));
        eye_hits += tally[RQ_EVENT_HIT] > hits;
    }
    printf("{\"eye_hits\": %lu, \"reflected\": %lu, \"refracted\": %lu, \"shadow\": %lu}\n",
           eye_hits, tally[RQ_EVENT_MIRRORED_RAY], tally[RQ_EVENT_REFRACTED_RAY],
           tally[RQ_EVENT_SHADOW_RAY]);
    scene_free(scene);
    return 0;
}
