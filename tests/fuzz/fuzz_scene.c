/* Whatever rq_check_scene accepts, the core traces within the scene's bytes and the workspace, and
 * never falls silent: a loop that does not pulse runs into the fuzzer's timeout. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "core/rayquilt.h"
#include "core/scene/check.h"
#include "core/scene/scene.h"

enum {
    SIDE = 4,
    MOST_PULSES = 64
};

static unsigned pulses;

/* The core's RQ_PULSE. A sound scene may still take years, as one with 255 levels of glass does. */
bool has_had_enough(rq_workspace *work) {
    (void)work;
    return ++pulses > MOST_PULSES;
}

/* Chance would never find a size and a checksum that agree. */
static void seal(rq_scene *scene, size_t size) {
    scene->size = (uint32_t)size;
    scene->identity = rq_identity_of(scene);
}

static void trace_briefly(const rq_scene *scene) {
    static rq_workspace work;
    rq_job job = {SIDE, SIDE, (uint16_t)(1 + scene->identity % 2), 0, 0};
    bool going = rq_start(&work, scene, &job) == RQ_OK;
    pulses = 0;
    for (uint16_t pixel = 0; going && pixel < SIDE * SIDE; pixel++) {
        going = rq_render_pixel(&work, pixel % SIDE, pixel / SIDE) != NULL;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < sizeof(rq_scene)) {
        return 0;
    }
    rq_scene *scene = memcpy(malloc(size), bytes, size);
    seal(scene, size);
    if (rq_check_scene(scene, (uint32_t)size) == RQ_OK) {
        trace_briefly(scene);
    }
    free(scene);
    return 0;
}
