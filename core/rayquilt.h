/* rayquilt's core: a ray tracer in fixed point that needs no heap, no floats and no C library.
 *
 *     static rq_workspace work;
 *     rq_start(&work, scene, &job);
 *     rq_render_tile(&work, column, row, pixels);
 *
 * A pixel is a pure function of scene, job and position, the same to the bit on every CPU. The
 * core has no state outside the workspace, so separate workspaces may run at the same time.
 *
 * This header is for C99 and C++11 or later. With it belong api/types.h, which has rq_scene,
 * rq_job, rq_pixel and rq_status, and api/config.h, which says how to make the core smaller. */
#ifndef RAYQUILT_H
#define RAYQUILT_H

#include "api/display.h"
#include "api/edit.h"
#include "api/link_name.h"
#include "api/paging.h"
#include "api/types.h"
#include "tracer/state.h" /* for its size alone */

#ifdef __cplusplus
extern "C" {
#endif

/* All that the core remembers between calls. Only its `job` is yours to read or write. */
__extension__ typedef struct rq_workspace {
    union {
        rq_job job;
#ifdef __cplusplus /* which would warn of the state's empty arrays wherever a class holds them */
        alignas(rq_tracer) unsigned char private_state[sizeof(rq_tracer)];
#else
        rq_tracer private_state;
#endif
    };
} rq_workspace;

/* Proves that tracing these bytes stays within them and within the workspace. Call it for a scene
 * that you do not trust; `room` is how many bytes may be read. */
rq_status rq_check_scene(const RQ_ROM rq_scene *scene, uint32_t room);

/* Prepares the workspace, whatever it held. Render only after RQ_OK. The scene must stay in place;
 * the job is copied, and may be `&work->job` itself to save RAM. */
rq_status rq_start(rq_workspace *work, const RQ_ROM rq_scene *scene, const rq_job *job);

/* The same for one of the frames that `rayquilt compile --frames` stored, counted from 0. The job's
 * camera is ignored. */
rq_status rq_start_frame(rq_workspace *work, const RQ_ROM rq_frame *frames, uint16_t count,
                         uint16_t index, const rq_job *job);

/* The second half of the next function. */
rq_status rq_attach_editor(rq_workspace *work, rq_editor *editor);

/* The same for a scene that you change or build, with api/edit.h. The job's camera is 0. Several
 * workspaces may share the editor, once all are started. RQ_TOO_RICH if an addition was refused. */
static inline rq_status rq_start_edited(rq_workspace *work, rq_editor *editor, const rq_job *job) {
    rq_status status = editor->bytes ? rq_start(work, editor->layout.scene, job) : RQ_NO_SCENE;
    return status == RQ_OK ? rq_attach_editor(work, editor) : status;
}

/* One pixel, counted from the top left. The result lasts until the workspace's next use. It is NULL
 * only if RQ_PULSE or rq_read_page() has called the pixel off. */
const rq_pixel *rq_render_pixel(rq_workspace *work, uint16_t x, uint16_t y);

/* The tile whose top left pixel is (3 * column, 3 * row), row by row. Pixels beyond the picture's
 * edge are black, and so are any that were called off. */
void rq_render_tile(rq_workspace *work, uint16_t column, uint16_t row,
                    rq_pixel pixels[RQ_TILE_PIXELS]);

/* A pixel may take minutes. Compile the core with -DRQ_PULSE=your_function, and it calls that after
 * every 32 rays of a pixel, or as much other work, so that you can feed a watchdog or look at a
 * line. Return true to call the pixel off. Do not use the workspace there. */
#ifdef RQ_PULSE
bool RQ_PULSE(rq_workspace *work);
#endif

#ifdef __cplusplus
}
#endif

#endif
