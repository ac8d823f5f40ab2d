/* Counts the work of a picture, in terms that hold for any CPU. A second copy of the core traces a
 * sample of its tiles. That copy is compiled so that each basic block and each product is counted,
 * and the build hides all its names but this one. */
#ifndef HOST_ESTIMATE_METER_H
#define HOST_ESTIMATE_METER_H

#include "core/api/types.h"
#include <stdbool.h>

enum work_kind {
    WORK_PIXELS,
    WORK_BLOCKS,
    WORK_LONG_PRODUCTS,
    WORK_SHORT_PRODUCTS,
    WORK_KINDS
};

struct work {
    double of[WORK_KINDS]; /* for the mean pixel */
    bool cut_short;        /* not even one tile was finished, so it takes more */
};

struct work meter_picture(const rq_scene *scene, rq_job job);

#endif
