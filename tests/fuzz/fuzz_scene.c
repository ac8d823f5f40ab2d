/* Whatever rq_check_scene accepts, the core traces within the scene's bytes and the workspace. */
#include <setjmp.h>
#include <signal.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "core/scene/check.h"
#include "core/scene/scene.h"

enum {
    SIDE = 4,
    PATIENCE_MICROSECONDS = 10000
};

static sigjmp_buf too_slow;

static void give_up(int signal_number) {
    siglongjmp(too_slow, signal_number);
}

/* Chance would never find a size and a checksum that agree. */
static void seal(rq_scene *scene, size_t size) {
    scene->size = (uint32_t)size;
    scene->identity = rq_identity_of(scene);
}

/* A sound scene may still take years, as one with 255 levels of glass does. */
static void trace_briefly(const rq_scene *scene) {
    static rq_workspace work;
    signal(SIGVTALRM, give_up);
    if (sigsetjmp(too_slow, true) == 0) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {0, PATIENCE_MICROSECONDS}},
                  NULL);
        rq_job job = {SIDE, SIDE, (uint16_t)(1 + scene->identity % 2), 0, 0};
        bool started = rq_start(&work, scene, &job) == RQ_OK;
        for (uint16_t pixel = 0; started && pixel < SIDE * SIDE; pixel++) {
            rq_render_pixel(&work, pixel % SIDE, pixel / SIDE);
        }
    }
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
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
