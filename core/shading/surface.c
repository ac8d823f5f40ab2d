/* Arriving at a surface, and leaving it the mirrored way. */
#include "../shapes/plane.h"
#include "shading.h"

/* Returns the cosine between the normal and the way back along the ray. */
RQ_INLINE rq_unit face_the_ray(rq_tracer *work) {
    const rq_direction *direction = &work->ray.direction;
    rq_unit cosine = rq_dot(direction, &work->hit.normal);
    bool bent = rq_is_bent(work);
    work->hit.inside = (bent ? rq_dot(direction, work->hit.flat) : cosine) > 0;
    if (!work->hit.inside) {
        return -cosine;
    }
    rq_negate(&work->hit.normal);
    if (bent) {
        rq_negate(work->hit.flat);
    }
    return cosine;
}

RQ_INLINE void find_mirrored(rq_tracer *work, rq_unit cosine) {
    /* Half of direction + 2 cosine normal, since the whole might not fit. */
    work->lighting.mirrored = work->ray.direction;
    rq_shift_down(&work->lighting.mirrored, 1);
    rq_advance(&work->lighting.mirrored, &work->hit.normal, cosine);
    rq_normalize(&work->lighting.mirrored);
}

/* Leaves the plain colour in `albedo`, and the path's weight for later. */
RQ_INLINE const RQ_ROM rq_material *take_material(rq_tracer *work) {
    const RQ_ROM rq_material *material = rq_hit_material(work);
    work->surface.material = material;
    const rq_finish *finish = work->search.finish;
    if (RQ_HAS(RQ_TERRAIN) && finish->given) {
        work->surface.reflect = finish->reflect;
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            work->surface.albedo[channel] = finish->color[channel];
        }
        return material;
    }
    const RQ_LIVE rq_material *current = RQ_CURRENT(rq_material, work, material);
    work->surface.reflect = current->reflect;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] = current->color[channel];
    }
    return material;
}

RQ_INLINE void take_ambient(rq_tracer *work, rq_level ambient) {
    bool tinted = rq_is_tinted(work);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] =
            rq_share_of(work->surface.albedo[channel], work->path.weight);
        rq_add_light(work, channel, ambient, work->surface.albedo[channel], tinted);
    }
}

RQ_STEP bool rq_arrive(rq_tracer *work) {
    RQ_OBSERVE(hit, work);
    const RQ_ROM rq_material *material = take_material(work);
    const RQ_ROM rq_optics *optics = NULL;
    if (RQ_HAS(RQ_GLOW | RQ_BUMPS) && material->optics) {
        optics = rq_at(work, material->optics);
    }
    rq_advance(&work->ray.origin, &work->ray.direction, work->ray.far);
    if (RQ_HAS(RQ_PATTERNS) && material->pattern) {
        rq_apply_pattern(work, rq_at(work, material->pattern));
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
    if (work->surface.reflect || material->specular) {
        find_mirrored(work, cosine);
    }
    bool gathers = RQ_USES(work, RQ_GLOW) && rq_branch_diffuse(work);
    take_ambient(work, gathers ? 0 : work->header->ambient);
    return true;
}

RQ_STEP bool rq_bounce(rq_tracer *work) {
    rq_ray *ray = &work->ray;
    work->path.weight = rq_share_of(work->path.weight, work->surface.reflect);
    if (!rq_worth_tracing(work, work->path.weight)) {
        return false;
    }
    RQ_OBSERVE(mirrored_ray, work);
    ray->direction = work->lighting.mirrored;
    if (RQ_HAS(RQ_ROUGHNESS) && work->surface.material->optics) {
        const RQ_ROM rq_optics *optics = rq_at(work, work->surface.material->optics);
        rq_roughen(work, &ray->direction, optics->gloss, true);
    }
    ray->near = rq_clearance(rq_coarse_dot(&ray->direction, rq_true_normal(work)));
    return true;
}
