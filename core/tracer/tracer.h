/* What every step of the tracer may ask of its state. */
#ifndef RQ_TRACER_TRACER_H
#define RQ_TRACER_TRACER_H

#include "edits.h"
#include "observer.h"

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

/* Far out on a plane, the ray is in other units than the shapes. */
RQ_INLINE bool rq_is_zoomed(const rq_tracer *work) {
    return RQ_HAS(RQ_PLANES) && work->path.zoom != 0;
}

/* The ways in which a path may go on. The first two spread light however smooth the surface is. */
enum rq_lobe {
    RQ_LOBE_DIFFUSE,
    RQ_LOBE_ISOTROPIC, /* in fog or a volume */
    RQ_LOBE_MIRROR,
    RQ_LOBE_REFRACTION, /* reflects only where it must */
    RQ_LOBE_DIELECTRIC, /* reflects or refracts, by Fresnel's equations */
    RQ_LOBE_CONDUCTOR
};

/* Whether what is being lit has no surface. */
RQ_INLINE bool rq_in_air(const rq_tracer *work) {
    if (RQ_HAS(RQ_FOG | RQ_VOLUMES) && RQ_USES(work, RQ_PATHS)) {
        return work->walk->lobe == RQ_LOBE_ISOTROPIC;
    }
    return rq_in_medium(work);
}

/* In `radiance`. More than white is kept only where it can matter. */
#define RQ_WHITE (UINT32_C(1) << 26)
#define RQ_MOST_RADIANCE (RQ_HAS(RQ_PATHS | RQ_FILMIC) ? 32 * RQ_WHITE - 1 : RQ_WHITE)

/* Whether the path's tint counts. A loop over the channels asks once. */
RQ_INLINE bool rq_is_tinted(const rq_tracer *work) {
    return RQ_USES(work, RQ_TINTS & (RQ_FEATURES));
}

/* Adds Q26 light, times 2^exponent, to one channel. */
void rq_add_radiance(rq_tracer *work, uint_fast8_t channel, uint32_t light, int exponent);

/* As rq_add_light(), for a source that counts 2^exponent times. */
RQ_INLINE void rq_add_scaled_light(rq_tracer *work, uint_fast8_t channel, rq_level source,
                                   rq_share share, int exponent) {
    if (rq_is_tinted(work)) {
        share = rq_share_of(share, work->path.glow->tint[channel]);
    }
    rq_add_radiance(work, channel, rq_unsigned_product(source, share), exponent);
}

/* Adds a share of a source's light, which includes the path's weight, to one channel. */
RQ_SHARED void rq_add_light(rq_tracer *work, uint_fast8_t channel, rq_level source, rq_share share,
                            bool tinted) {
    if (RQ_HAS(RQ_TINTS) && tinted) {
        share = rq_share_of(share, work->path.glow->tint[channel]);
    }
    uint32_t light = rq_unsigned_product(source, share);
    if (RQ_USES(work, RQ_PATHS)) {
        rq_add_radiance(work, channel, light, 0);
        return;
    }
    uint32_t room = RQ_MOST_RADIANCE - work->radiance[channel];
    work->radiance[channel] += light < room ? light : room;
}

#endif
