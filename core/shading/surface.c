/* Arriving at a surface, and leaving it the mirrored way. */
#include "../shapes/shapes.h"
#include "shading.h"

/* Returns the cosine between the normal and the way back along the ray. */
RQ_INLINE rq_unit face_the_ray(rq_workspace *work) {
    const rq_direction *direction = &work->ray.direction;
    rq_unit cosine = rq_dot(direction, &work->normal);
    bool bent = RQ_HAS(RQ_SMOOTH | RQ_BUMPS) && work->bent;
    work->inside = (bent ? rq_dot(direction, work->flat) : cosine) > 0;
    if (!work->inside) {
        return -cosine;
    }
    rq_negate(&work->normal);
    if (bent) {
        rq_negate(work->flat);
    }
    return cosine;
}

RQ_INLINE void find_mirrored(rq_workspace *work, rq_unit cosine) {
    /* Half of direction + 2 cosine normal, since the whole might not fit. */
    work->mirrored = work->ray.direction;
    rq_shift_down(&work->mirrored, 1);
    rq_advance(&work->mirrored, &work->normal, cosine);
    rq_normalize(&work->mirrored);
}

/* Leaves the plain colour in `albedo`, and the path's weight for later. */
RQ_INLINE const RQ_ROM rq_material *take_material(rq_workspace *work) {
    const RQ_ROM rq_material *material = rq_hit_material(work);
    work->material = material;
    if (RQ_HAS(RQ_TERRAIN) && *work->painted) {
        return material;
    }
    work->reflect = material->reflect;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->albedo[channel] = material->color[channel];
    }
    return material;
}

RQ_INLINE void take_ambient(rq_workspace *work, rq_level ambient) {
    bool tinted = RQ_USES(work, RQ_GLOW);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->albedo[channel] = rq_blend(work->albedo[channel], work->path.weight);
        rq_add_light(work, channel, ambient, work->albedo[channel], tinted);
    }
}

RQ_STEP bool rq_arrive(rq_workspace *work) {
    RQ_COUNT(hits);
    const RQ_ROM rq_material *material = take_material(work);
    const RQ_ROM rq_optics *optics = NULL;
    if (RQ_HAS(RQ_GLOW | RQ_BUMPS) && material->optics) {
        optics = rq_at(work, material->optics);
    }
    rq_advance(&work->ray.origin, &work->ray.direction, work->ray.far);
    if (RQ_HAS(RQ_CHECKERS | RQ_TEXTURES) && material->paint) {
        rq_apply_paint(work, rq_at(work, material->paint));
    }
    if (RQ_HAS(RQ_BUMPS) && optics && optics->bumps) {
        rq_apply_bumps(work, rq_at(work, optics->bumps));
    }
    rq_unit cosine = face_the_ray(work);
    if (RQ_USES(work, RQ_GLOW)) {
        rq_absorb(work, optics);
        if (optics) {
            rq_take_emission(work, optics);
        }
    }
    if (RQ_USES(work, RQ_PLANES) && !rq_keep_in_range(work)) {
        return false;
    }

    work->path.hits_left--;
    if (RQ_HAS(RQ_GLASS) && material->transmit) {
        rq_branch_refracted(work, cosine);
    }
    if (work->reflect || material->specular) {
        find_mirrored(work, cosine);
    }
    bool gathers = RQ_USES(work, RQ_GLOW) && rq_branch_diffuse(work);
    take_ambient(work, gathers ? 0 : work->header->ambient);
    return true;
}

RQ_STEP bool rq_bounce(rq_workspace *work) {
    rq_ray *ray = &work->ray;
    work->path.weight = rq_blend(work->path.weight, work->reflect);
    if (!rq_worth_tracing(work, work->path.weight)) {
        return false;
    }
    RQ_COUNT(mirrored_rays);
    ray->direction = work->mirrored;
    if (RQ_HAS(RQ_BLUR | RQ_BUMPS) && work->material->optics) {
        const RQ_ROM rq_optics *optics = rq_at(work, work->material->optics);
        rq_roughen(work, &ray->direction, optics->gloss, true);
    }
    ray->near = rq_clearance(rq_coarse_dot(&ray->direction, rq_true_normal(work)));
    return true;
}
