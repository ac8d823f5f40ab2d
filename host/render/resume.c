/* Tiles from a store. The same files may compile to other bytes, in another release or among other
 * frames, and tiles that cannot be vouched for must not make a patchwork of two pictures. */
#include "host/render/internal.h"
#include <math.h>
#include <stdlib.h>

/* This many find a difference in one tile of 200, 99 times in 100. */
#define LEAST_SAMPLE 1000.0

/* Mere rounding, which nobody sees, is no reason to audit them all. */
#define UNSEEN_LEVELS 2

/* False if there was a tile, and it has been taken out. */
static bool confirm(struct render *render, uint32_t tile, int levels) {
    if (render->task.picture->makers[tile] == PICTURE_NO_MAKER ||
        loop_confirm(render, tile, levels)) {
        return true;
    }
    TELL_OBSERVERS(render, tile_changed, tile);
    return false;
}

static bool goes_on(const struct render *render, uint32_t tile) {
    return tile < render->task.picture->tiles && render_goes_on(render);
}

static bool sample_differs(struct render *render, uint32_t doubtful) {
    render_notice(render,
                  "%u of them are from another release or choice of frames: auditing a sample",
                  doubtful);
    double share = fmax(render->options->audit / 100, LEAST_SAMPLE / render->resumed);
    uint32_t seed = arc4random();
    unsigned short random[3] = {0, (unsigned short)seed, (unsigned short)(seed >> 16)};
    for (uint32_t tile = 0; goes_on(render, tile); tile++) {
        if (erand48(random) < share && !confirm(render, tile, UNSEEN_LEVELS)) {
            return true;
        }
    }
    return false;
}

static void audit_all(struct render *render) {
    render_notice(render, "auditing all of them");
    for (uint32_t tile = 0; goes_on(render, tile); tile++) {
        confirm(render, tile, 0);
    }
    uint32_t wrong = render->resumed - render->task.picture->done;
    if (wrong > 0 && render->result == RENDER_DONE) {
        render_warn(render,
                    "%u of the stored tiles differed from this scene's, and %s traced again", wrong,
                    wrong == 1 ? "is" : "are");
        render->resumed -= wrong;
        render->resumed_in_all -= wrong;
        store_renew_frame(render->store);
    }
}

bool resume_frame(struct render *render, uint32_t doubtful) {
    if (render->resumed == 0) {
        return true;
    }
    render_notice(render, "resuming with %u of %u tiles from %s", render->resumed,
                  render->task.picture->tiles, store_path(render->store));
    scheduler_hold(render->scheduler, true);
    if (render->options->audit == 100 || (doubtful > 0 && sample_differs(render, doubtful))) {
        audit_all(render);
    }
    scheduler_hold(render->scheduler, render->held);
    return render_goes_on(render);
}
