/* Sees that scene and job suit this build, and works out what all their pixels share. */
#include "check.h"

#define REFINING_SAMPLES 7 /* for a pixel whose corners differ */

/* A pool counts only in a build that has its feature. */
RQ_INLINE bool suffices_for(const RQ_ROM rq_capacity *needs) {
    const rq_capacity has = RQ_CAPACITY;
    return !(needs->features & ~has.features) &&
           (!RQ_HAS(RQ_SPHEREFLAKES) || needs->flake_depth <= has.flake_depth) &&
           (!RQ_HAS(RQ_INSTANCES) || needs->nesting <= has.nesting) &&
           (!RQ_HAS(RQ_GLASS | RQ_GLOW) || needs->branches <= has.branches) &&
           (!RQ_HAS(RQ_SOLIDS) || needs->solid_parts <= has.solid_parts);
}

RQ_STEP rq_status rq_check_head(const RQ_ROM rq_scene *scene) {
    if (scene->magic != RQ_SCENE_MAGIC) {
        return RQ_NO_SCENE;
    }
    if (scene->version != RQ_SCENE_VERSION) {
        return RQ_OTHER_RELEASE;
    }
    return suffices_for(&scene->needs) ? RQ_OK : RQ_TOO_RICH;
}

static bool coprime(uint16_t a, uint16_t b) {
    while (a != b) {
        if (a > b) {
            a = (uint16_t)(a - b);
        } else {
            b = (uint16_t)(b - a);
        }
    }
    return a == 1;
}

static void plan_rooks(rq_workspace *work, uint16_t count) {
    /* A stride near the golden section spreads them best; a coprime one visits every row. */
    uint16_t stride = (uint16_t)((rq_unsigned_product(count, 25033) + 0x8000U) >> 16);
    while (!coprime(stride, count)) {
        stride--;
    }
    work->samples->count = count;
    work->samples->stride = stride;
    work->samples->row = 0;
    work->samples->share = rq_divide(1, count, 0);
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
    work->header = (const RQ_ROM rq_header *)scene;
    work->lens_shift = (uint8_t)(rq_leading_zeros(job->width | job->height) - RQ_SUBPIXEL_BITS - 2);
    if (RQ_HAS(RQ_ANTIALIAS) && job->contrast) {
        plan_rooks(work, REFINING_SAMPLES);
        work->corners->x = work->corners->y = work->corners->traced = 0;
    } else if (RQ_HAS(RQ_SAMPLES) && job->samples > 1) {
        plan_rooks(work, job->samples);
    }
    if (RQ_HAS(RQ_SMOOTH | RQ_BUMPS)) {
        work->bent = false;
    }
    if (RQ_HAS(RQ_VOLUMES)) {
        work->mist->stage = RQ_MIST_UNSEEN;
    }
    if (RQ_HAS(RQ_TREES)) {
        *work->grid = (rq_grid_ray){0};
    }
    if (RQ_HAS(RQ_GLASS | RQ_GLOW)) {
        work->branches->count = 0;
    }
    if (RQ_HAS(RQ_INSTANCES)) {
        work->nest->level = work->nest->hit_level = work->nest->depth[0] = 0;
        work->nest->tree = NULL;
    }
    return RQ_OK;
}
