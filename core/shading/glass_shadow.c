/* The shadow of `glass`, for Whitted's tracer, which has no caustics: the light goes straight
 * through, less what each face reflects and what the body absorbs. */
#include "optics.h"
#include "shading.h"

RQ_STEP bool rq_pass_glass(rq_tracer *work) {
    rq_offset offset = rq_hit_material(work)->optics;
    const RQ_ROM rq_optics *optics = rq_at(work, offset);
    if (!offset || optics->bsdf != RQ_BSDF_GLASS) {
        return false;
    }
    rq_ray *ray = &work->ray;
    rq_unit cosine = rq_dot(&ray->direction, rq_true_normal(work));
    rq_length from = ray->near;
    ray->near = rq_min(ray->far + rq_clearance(rq_coarsen(cosine)), RQ_FAR);
    ray->far -= from;
    work->hit.inside = cosine > 0;
    rq_absorb(work, optics);
    work->path.glow->medium = work->hit.inside ? RQ_INHERIT : work->hit.material;

    /* Unbent, it leaves at the angle at which it would have left. */
    rq_share passed = (rq_share)(RQ_ALL - rq_fresnel(cosine, optics->bend[0]));
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->path.glow->tint[channel] = rq_share_of(work->path.glow->tint[channel], passed);
    }
    return true;
}

RQ_STEP void rq_start_glass_shadow(rq_tracer *work) {
    rq_aside *kept = work->aside;
    kept->hit = work->hit;
    kept->mirrored = work->lighting.mirrored;
    kept->glow = *work->path.glow;
    kept->end = work->ray.far;
    *work->path.glow = (rq_glow){{RQ_ALL, RQ_ALL, RQ_ALL}, 0, RQ_INHERIT};
    if (RQ_HAS(RQ_VOLUMES)) {
        kept->through_volumes = *work->lighting.through_volumes;
        kept->stage = work->slabs->stage;
        work->slabs->stage = RQ_MEDIUM_CROSSED; /* so media are not sought */
    }
}

RQ_STEP void rq_end_glass_shadow(rq_tracer *work) {
    const rq_aside *kept = work->aside;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->lighting.through_glass[channel] = work->path.glow->tint[channel];
    }
    work->hit = kept->hit;
    work->lighting.mirrored = kept->mirrored;
    *work->path.glow = kept->glow;
    work->ray.far = kept->end;
    if (RQ_HAS(RQ_VOLUMES)) {
        *work->lighting.through_volumes = kept->through_volumes;
        work->slabs->stage = kept->stage;
    }
}
