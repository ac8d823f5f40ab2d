/* What all the core's files share: ways into the scene's bytes, and the tracer's steps. */
#ifndef RQ_TRACER_H
#define RQ_TRACER_H

#include "format.h"

#include <stddef.h>

/* Whether the scene uses a feature that this build has. */
#define RQ_USES(work, feature)                                                                     \
    (RQ_HAS(feature) && ((work)->header->scene.needs.features & (feature)) != 0)

RQ_INLINE const RQ_ROM void *rq_after(const RQ_ROM void *start, uint32_t bytes) {
    return (const RQ_ROM uint8_t *)start + (size_t)bytes;
}

RQ_INLINE const RQ_ROM void *rq_at(const rq_workspace *work, rq_offset offset) {
    return rq_after(work->header, offset);
}

RQ_INLINE const RQ_ROM rq_camera *rq_job_camera(const rq_workspace *work) {
    return (const RQ_ROM rq_camera *)rq_at(work, work->header->cameras) + work->job.camera;
}

RQ_INLINE const RQ_ROM rq_material *rq_hit_material(const rq_workspace *work) {
    const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
    return materials +
           (RQ_HAS(RQ_INSTANCES) && work->hit_material == RQ_INHERIT ? 0 : work->hit_material);
}

/* Where in a step through fog or mist this sample measures it, in Q16. A lone sample takes the
 * middle, which leaves no grain. Several spread out by the golden section, which leaves no bands.
 */
RQ_INLINE uint16_t rq_jitter(const rq_workspace *work) {
    bool several = RQ_HAS(RQ_SAMPLES) && work->job.samples > 1 && !work->job.contrast;
    return (uint16_t)(0x8000U + (several ? work->samples->index * 40503U : 0));
}

RQ_INLINE bool rq_in_mist(const rq_workspace *work) {
    return RQ_HAS(RQ_VOLUMES) && work->mist->stage == RQ_MIST_CROSSING;
}

/* A test that counts rays defines RQ_COUNT, and then even a ray of no weight is traced. */
#ifdef RQ_COUNT
#define RQ_CUT_OFFS false
#else
#define RQ_CUT_OFFS true
#define RQ_COUNT(kind) ((void)0)
#endif

#define RQ_WHITE (UINT32_C(1) << 26) /* in the workspace's `light` */
#define RQ_SUBPIXEL_BITS 12

/* A place in the `index`th of the equal steps that a pixel's samples make of [0, 1), in Q18. */
RQ_INLINE int32_t rq_stratum(const rq_workspace *work, uint16_t index, uint16_t jitter) {
    return rq_multiply((int32_t)((index * UINT32_C(0x10000) | jitter) * 4), work->samples->share);
}

/* camera.c: the ray through a place in the pixel, from 0 to 2^RQ_SUBPIXEL_BITS each way. */
void rq_aim(rq_workspace *work, uint16_t right, uint16_t down);

/* trace.c: follows that ray and all that it spawns, and leaves their sum in `light`. */
void rq_trace(rq_workspace *work);

#endif
