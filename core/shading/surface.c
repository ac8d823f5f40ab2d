/* Arriving at a surface, and leaving it the mirrored way. */
#include "../shapes/plane.h"
#include "bsdf.h"
#include "optics.h"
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

/* What few materials have, or NULL. */
RQ_INLINE const RQ_ROM rq_optics *optics_of(const rq_tracer *work,
                                            const RQ_ROM rq_material *material) {
    bool any = RQ_HAS(RQ_TINTS | RQ_BUMPS) && material->optics;
    return any ? rq_at(work, material->optics) : (const RQ_ROM void *)0;
}

/* Moves to the hit, and finds its colour and its normal. Returns what face_the_ray() does. */
RQ_INLINE rq_unit reach(rq_tracer *work, const RQ_ROM rq_material *material,
                        const RQ_ROM rq_optics *optics) {
    rq_advance(&work->ray.origin, &work->ray.direction, work->ray.far);
    if (RQ_HAS(RQ_PATTERNS) && material->pattern) {
        rq_apply_pattern(work, rq_at(work, material->pattern));
    }
    if (RQ_HAS(RQ_BUMPS) && optics && optics->bumps) {
        rq_apply_bumps(work, rq_at(work, optics->bumps));
    }
    return face_the_ray(work);
}

RQ_STEP bool rq_land(rq_tracer *work, rq_log weight) {
    RQ_OBSERVE(HIT, work);
    const RQ_ROM rq_material *material = take_material(work);
    const RQ_ROM rq_optics *optics = optics_of(work, material);
    reach(work, material, optics);
    rq_absorb(work, optics);
    if (optics &&
        (optics->emit[0] | optics->emit[1] | optics->emit[2] || optics->bsdf == RQ_BSDF_LAMP)) {
        rq_take_emission(work, optics, weight);
    }
    work->path.hits_left--;
    return !RQ_USES(work, RQ_PLANES) || rq_keep_in_range(work);
}

/* For Whitted's tracer, the other materials are a `material` whose parts depend on the angle. */
static RQ_STEP void share_by_fresnel(rq_tracer *work, const RQ_ROM rq_optics *optics,
                                     rq_unit cosine) {
    rq_share *albedo = work->surface.albedo;
    rq_share *tint = work->path.glow->tint;
    if (optics->bsdf == RQ_BSDF_METAL) {
        rq_schlick(albedo, cosine);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            tint[channel] = rq_share_of(tint[channel], albedo[channel]);
            albedo[channel] = 0;
        }
        work->surface.reflect = RQ_ALL;
    } else if (optics->bsdf == RQ_BSDF_GLASS) {
        work->surface.reflect = rq_fresnel(cosine, optics->bend[work->hit.inside]);
        albedo[0] = albedo[1] = albedo[2] = 0;
    } else if (optics->bsdf == RQ_BSDF_PLASTIC) {
        work->surface.reflect = rq_fresnel(cosine, optics->bend[0]);
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            albedo[channel] =
                rq_share_of(albedo[channel], (rq_share)(RQ_ALL - work->surface.reflect));
        }
    }
}

RQ_STEP bool rq_arrive(rq_tracer *work) {
    RQ_OBSERVE(HIT, work);
    const RQ_ROM rq_material *material = take_material(work);
    const RQ_ROM rq_optics *optics = optics_of(work, material);
    rq_unit cosine = reach(work, material, optics);
    if (RQ_USES(work, RQ_GLOW)) {
        rq_absorb(work, optics);
        if (optics) {
            rq_take_emission(work, optics, 0);
        }
        if (RQ_HAS(RQ_FRESNEL) && optics && optics->bsdf != RQ_BSDF_MIXED) {
            share_by_fresnel(work, optics, cosine);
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
        work->lighting.mirrored = work->ray.direction;
        rq_reflect(&work->lighting.mirrored, &work->hit.normal, cosine);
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
    RQ_OBSERVE(MIRRORED_RAY, work);
    ray->direction = work->lighting.mirrored;
    if (RQ_HAS(RQ_ROUGHNESS) && work->surface.material->optics) {
        const RQ_ROM rq_optics *optics = rq_at(work, work->surface.material->optics);
        rq_roughen(work, &ray->direction, optics->gloss, true);
    }
    ray->near = rq_clearance(rq_coarse_dot(&ray->direction, rq_true_normal(work)));
    return true;
}
