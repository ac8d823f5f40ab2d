/* The shadow of `glass`, for Whitted's tracer, which has no caustics: the light goes straight
 * through, less what each face reflects and what the body absorbs. */
#include "../shading/optics.h"
#include "../shading/shading.h"
#include "../tracer/pulse.h"
#include "visibility.h"

/* Dims the path's tint by the nearest hit, which the ray goes on from. False if that is no glass.
 */
static RQ_STEP bool pass_face(rq_tracer *work) {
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

/* What the search for the faces overwrites, and lighting still needs. */
typedef struct aside {
    rq_hit hit;
    rq_direction mirrored;
    rq_glow glow;
    rq_share through_volumes;
    rq_length end;
    uint8_t stage;
} aside;

static RQ_STEP void put_aside(rq_tracer *work, aside *kept) {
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

static RQ_STEP void take_back(rq_tracer *work, const aside *kept) {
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

RQ_STEP bool rq_shines_through_glass(rq_tracer *work) {
    aside kept;
    put_aside(work, &kept);
    bool clear;
    do {
        rq_find_nearest(work);
        clear = work->ray.far >= kept.end;
    } while (!clear && pass_face(work) && rq_tick(work));
    take_back(work, &kept);
    return clear;
}
