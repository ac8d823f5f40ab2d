/* Sees that scene and job suit this build, and works out what all their pixels share. */
#include "../rayquilt.h"
#include "../scene/check.h"
#include "render.h"

#define REFINING_SAMPLES 7 /* for a pixel whose corners differ */

RQ_INLINE void prepare(rq_tracer *work) {
    const rq_job *job = &work->job;
    work->lens_shift = (uint8_t)(rq_leading_zeros(job->width | job->height) - RQ_SUBPIXEL_BITS - 2);
    if (RQ_HAS(RQ_ANTIALIAS) && job->contrast) {
        rq_plan_samples(work, REFINING_SAMPLES);
        work->corners->x = work->corners->y = work->corners->traced = 0;
    } else if (RQ_HAS(RQ_SAMPLES) && job->samples > 1) {
        rq_plan_samples(work, job->samples);
    }
    if (RQ_HAS(RQ_EDITS)) {
        *work->edits = (rq_edits){0};
    }
    if (RQ_HAS(RQ_VOLUMES)) {
        work->slabs->stage = RQ_MEDIUM_UNSEEN;
    }
    if (RQ_HAS(RQ_TREES)) {
        *work->bvh = NULL;
        work->grid_lost = true;
    }
    if (RQ_HAS(RQ_BRANCHING)) {
        work->branches->count = 0;
    }
    if (RQ_HAS(RQ_INSTANCES)) {
        work->instances->level = work->instances->hit_level = work->instances->depth[0] = 0;
    }
}

RQ_STEP rq_status rq_start(rq_workspace *work, const RQ_ROM rq_scene *scene, const rq_job *job) {
    rq_status status = rq_check_head(scene);
    if (status != RQ_OK) {
        return status;
    }
    if ((uint16_t)(job->width - 1U) >= RQ_MAX_SIDE || (uint16_t)(job->height - 1U) >= RQ_MAX_SIDE ||
        (uint16_t)(job->samples - 1U) >= RQ_MAX_SAMPLES || job->camera >= scene->cameras) {
        return RQ_BAD_JOB;
    }
    if (job->contrast ? !RQ_HAS(RQ_ANTIALIAS) : job->samples > 1 && !RQ_HAS(RQ_SAMPLES)) {
        return RQ_TOO_RICH;
    }

    if (job != &work->job) {
        work->job = *job;
    }
    work->private_state.header = (const RQ_ROM rq_header *)scene;
    prepare(&work->private_state);
    return RQ_OK;
}

rq_status rq_start_frame(rq_workspace *work, const RQ_ROM rq_frame *frames, uint16_t count,
                         uint16_t index, const rq_job *job) {
    if (index >= count) {
        return RQ_BAD_JOB;
    }
    rq_job framed = *job;
    framed.camera = frames[index].camera;
    return rq_start(work, frames[index].scene, &framed);
}
