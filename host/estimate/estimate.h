/* How long a picture would take on a real board: see docs/explain.md. */
#ifndef HOST_ESTIMATE_ESTIMATE_H
#define HOST_ESTIMATE_ESTIMATE_H

#include "host/boards/catalogue.h"
#include "host/estimate/meter.h"

struct workload {
    struct work plain, culled; /* by whether the build has RQ_CULLING */
    double pixels;
};

struct estimate {
    double cost;    /* of a pixel, in instructions or, on an AVR, in cycles; 0 if it is unknown */
    double seconds; /* of the picture, at the board's usual rate */
    bool at_least;
};

struct workload workload_of(const rq_scene *scene, rq_job job);
const struct work *work_on(const struct build *build, const struct workload *workload);
struct estimate estimate_for(const struct build *build, const struct workload *workload);

#endif
