#include "host/estimate/estimate.h"

#include "core/scene/format.h"
#include "host/base/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BITS_A_BYTE 10 /* with start and stop */
#define PLAIN_TILE_BYTES 33
#define CODED_TILE_BYTES 18 /* on average */

_Static_assert(COUNT_OF(((struct board *)NULL)->costs) == WORK_KINDS, "a cost for each kind");

struct workload workload_of(const rq_scene *scene, rq_job job) {
    struct workload workload = {.pixels = (double)job.width * job.height};
    workload.plain = workload.culled = meter_picture(scene, job);
    if (((const rq_header *)scene)->culling) {
        rq_header *copy = memcpy(allocate(scene->size, 1), scene, scene->size);
        copy->culling = 0;
        workload.plain = meter_picture(&copy->scene, job);
        free(copy);
    }
    return workload;
}

const struct work *work_on(const struct build *build, const struct workload *workload) {
    return build->culls ? &workload->culled : &workload->plain;
}

/* With an outbox, up to two bytes leave during each pixel. */
static double seconds_a_tile(const struct board *board, double tracing) {
    const double byte = (double)BITS_A_BYTE / board->default_baud;
    if (!board->has_outbox) {
        return tracing + PLAIN_TILE_BYTES * byte;
    }
    return tracing + fmax(0, CODED_TILE_BYTES * byte - fmin(tracing, 2 * RQ_TILE_PIXELS * byte));
}

struct estimate estimate_for(const struct build *build, const struct workload *workload) {
    const struct board *board = build->board;
    const struct work *work = work_on(build, workload);
    struct estimate estimate = {.at_least = work->cut_short};
    if (board->clock == 0 || board->default_baud == 0) {
        return estimate;
    }
    for (enum work_kind kind = 0; kind < WORK_KINDS; kind++) {
        estimate.cost += board->costs[kind] * work->of[kind];
    }
    double tracing = RQ_TILE_PIXELS * estimate.cost * board->cycles_a_unit / board->clock;
    estimate.seconds =
        workload->pixels / RQ_TILE_PIXELS * seconds_a_tile(board, tracing / build->cores);
    return estimate;
}
