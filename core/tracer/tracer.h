/* What every step of the tracer may ask of its state. */
#ifndef RQ_TRACER_TRACER_H
#define RQ_TRACER_TRACER_H

#include "edits.h"

/* Whether the scene uses a feature that this build has. */
#define RQ_USES(work, features) RQ_DECLARES((work)->header, features)

RQ_INLINE const RQ_ROM void *rq_at(const rq_tracer *work, rq_offset offset) {
    return rq_after(work->header, offset);
}

RQ_INLINE const RQ_ROM rq_camera *rq_job_camera(const rq_tracer *work) {
    return (const RQ_ROM rq_camera *)rq_at(work, work->header->cameras) + work->job.camera;
}

RQ_INLINE const RQ_ROM rq_material *rq_hit_material(const rq_tracer *work) {
    const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
    return materials +
           (RQ_HAS(RQ_INSTANCES) && work->hit.material == RQ_INHERIT ? 0 : work->hit.material);
}

RQ_INLINE bool rq_is_bent(const rq_tracer *work) {
    return RQ_HAS(RQ_BENT_NORMALS) && work->hit.bent;
}

RQ_INLINE const rq_direction *rq_true_normal(const rq_tracer *work) {
    return rq_is_bent(work) ? work->hit.flat : &work->hit.normal;
}

enum rq_slab_stage {
    RQ_MEDIUM_UNSEEN,
    RQ_MEDIUM_AHEAD,
    RQ_MEDIUM_CROSSING,
    RQ_MEDIUM_CROSSED
};

RQ_INLINE bool rq_in_medium(const rq_tracer *work) {
    return RQ_HAS(RQ_VOLUMES) && work->slabs->stage == RQ_MEDIUM_CROSSING;
}

#define RQ_WHITE (UINT32_C(1) << 26) /* in `radiance` */

/* Whether the path's tint counts. A loop over the channels asks once. */
RQ_INLINE bool rq_is_tinted(const rq_tracer *work) {
    return RQ_USES(work, RQ_GLOW);
}

/* Adds a share of a source's light, which includes the path's weight, to one channel. */
RQ_SHARED void rq_add_light(rq_tracer *work, uint_fast8_t channel, rq_level source, rq_share share,
                            bool tinted) {
    if (RQ_HAS(RQ_GLOW) && tinted) {
        share = rq_share_of(share, work->path.glow->tint[channel]);
    }
    uint32_t light = rq_unsigned_product(source, share);
    uint32_t room = RQ_WHITE - work->radiance[channel];
    work->radiance[channel] += light < room ? light : room;
}

/* A program that wants to watch the tracer, as to count its rays, defines this. */
#ifndef RQ_OBSERVE
#define RQ_OBSERVE(event, work) ((void)0)
#endif

#endif
