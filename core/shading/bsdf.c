#include "bsdf.h"

#include "../tracer/random.h"
#include "microfacet.h"
#include "optics.h"
#include "shading.h"

RQ_INLINE const RQ_ROM rq_optics *surface_optics(const rq_tracer *work) {
    return rq_at(work, work->surface.material->optics);
}

RQ_INLINE rq_share brightest(const rq_share color[3]) {
    rq_share most = color[0] > color[1] ? color[0] : color[1];
    return most > color[2] ? most : color[2];
}

/* Filters the path by `albedo`, which leaves that white. The tint stays large, and `halvings` has
 * the rest, so a dim path loses no precision. False if no light gets through. */
static RQ_STEP bool filter(rq_tracer *work) {
    rq_share *tint = work->path.glow->tint;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        tint[channel] = rq_share_of(tint[channel], work->surface.albedo[channel]);
        work->surface.albedo[channel] = RQ_ALL;
    }
    rq_share most = brightest(tint);
    for (; most != 0 && most <= RQ_ALL / 2; most = (rq_share)(most * 2)) {
        for (uint_fast8_t channel = 0; channel < 3; channel++) {
            tint[channel] = (rq_share)(tint[channel] * 2);
        }
        work->walk->halvings++;
    }
    return most != 0;
}

static void make_grey(rq_tracer *work, rq_share grey) {
    work->surface.albedo[0] = work->surface.albedo[1] = work->surface.albedo[2] = grey;
}

static bool happens(rq_tracer *work, rq_share chance) {
    return rq_random(work).u >> 2 < chance;
}

RQ_INLINE rq_unit facing(const rq_tracer *work, const rq_direction *normal) {
    return -rq_dot(&work->ray.direction, normal);
}

/* Each of a `material`'s three parts is as likely as it is strong. Together they pass on their sum,
 * but never more than they get. */
static RQ_STEP enum rq_lobe choose_among_parts(rq_tracer *work) {
    rq_share *albedo = work->surface.albedo;
    int32_t matt = brightest(albedo);
    int32_t total = matt + work->surface.reflect + work->surface.material->transmit;
    rq_share passed = (rq_share)rq_min(total, RQ_ALL);
    if (matt == passed && matt == total) {
        return RQ_LOBE_DIFFUSE;
    }
    int32_t drawn = rq_high(total * 4, (int32_t)rq_random(work).u << 14);
    if (drawn >= matt) {
        make_grey(work, passed);
        return drawn < matt + work->surface.reflect ? RQ_LOBE_MIRROR : RQ_LOBE_REFRACTION;
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        albedo[channel] = rq_share_of(passed, (rq_share)rq_divide(albedo[channel], matt, -16));
    }
    return RQ_LOBE_DIFFUSE;
}

RQ_INLINE enum rq_lobe choose(rq_tracer *work) {
    uint_fast8_t bsdf = work->surface.material->optics ? surface_optics(work)->bsdf : RQ_BSDF_MIXED;
    if (bsdf == RQ_BSDF_METAL) {
        return RQ_LOBE_CONDUCTOR;
    }
    if (bsdf == RQ_BSDF_GLASS) {
        return RQ_LOBE_DIELECTRIC;
    }
    if (bsdf != RQ_BSDF_PLASTIC) {
        return choose_among_parts(work);
    }
    if (!happens(work,
                 rq_fresnel(facing(work, &work->hit.normal), surface_optics(work)->bend[0]))) {
        return RQ_LOBE_DIFFUSE;
    }
    make_grey(work, RQ_ALL);
    return RQ_LOBE_MIRROR;
}

RQ_STEP bool rq_choose_lobe(rq_tracer *work) {
    work->walk->lobe = (uint8_t)choose(work);
    work->lighting.incoming = work->ray.direction;
    return work->walk->lobe == RQ_LOBE_CONDUCTOR || filter(work);
}

RQ_STEP bool rq_land_in_medium(rq_tracer *work) {
    RQ_OBSERVE(MEDIUM, work);
    rq_advance(&work->ray.origin, &work->ray.direction, work->ray.far);
    work->hit.bent = false;
    work->path.hits_left--;
    work->walk->lobe = RQ_LOBE_ISOTROPIC;
    return filter(work);
}

RQ_STEP rq_log rq_lobe_density(const rq_tracer *work) {
    if (rq_in_air(work)) {
        return RQ_LOG(-2);
    }
    rq_unit alpha = rq_lobe_alpha(work);
    return alpha ? rq_facet_density(work, alpha)
                 : rq_log2(rq_dot(&work->ray.direction, &work->hit.normal));
}

/* What a rough lobe makes of light from where the ray points, beyond its density. */
static RQ_STEP void find_glint(const rq_tracer *work, rq_share glint[3]) {
    rq_share share = rq_unmasked((rq_unit)work->cosine << 16, surface_optics(work)->alpha);
    if (work->walk->lobe == RQ_LOBE_CONDUCTOR) {
        rq_schlick(glint, rq_facet_cosine(work));
    } else if (work->walk->lobe == RQ_LOBE_DIELECTRIC) {
        share = rq_share_of(
            share, rq_fresnel(rq_facet_cosine(work), surface_optics(work)->bend[work->hit.inside]));
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        glint[channel] = rq_share_of(glint[channel], share);
    }
}

RQ_STEP void rq_take_direct(rq_tracer *work, const RQ_LIVE rq_level *color, rq_log gain) {
    const rq_share *albedo = work->surface.albedo;
    rq_share passed[3] = {albedo[0], albedo[1], albedo[2]};
    if (rq_lobe_alpha(work)) {
        find_glint(work, passed);
    }
    rq_share share = rq_mantissa(gain);
    if (RQ_USES(work, RQ_FOG)) {
        share = rq_share_of(share, *work->lighting.through_fog);
    }
    if (RQ_HAS(RQ_VOLUMES)) {
        share = rq_share_of(share, *work->lighting.through_volumes);
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_add_scaled_light(work, channel, color[channel], rq_share_of(passed[channel], share),
                            rq_exponent(gain));
    }
}

/* The lobes from the mirror on, at a boundary with this normal. Says which side the ray goes to. */
static RQ_STEP bool rebounds(rq_tracer *work, const rq_direction *normal) {
    rq_unit cosine = facing(work, normal);
    uint_fast8_t lobe = work->walk->lobe;
    if (lobe == RQ_LOBE_CONDUCTOR) {
        rq_schlick(work->surface.albedo, cosine);
    } else if (lobe != RQ_LOBE_MIRROR) {
        int32_t ratio = surface_optics(work)->bend[work->hit.inside];
        rq_share reflected = rq_fresnel(cosine, ratio);
        if (reflected < RQ_ALL && (lobe == RQ_LOBE_REFRACTION || !happens(work, reflected))) {
            if (!rq_refract(&work->ray.direction, normal, cosine, ratio)) {
                make_grey(work, 0); /* within rounding of the critical angle */
            }
            work->path.glow->medium = work->hit.inside ? RQ_INHERIT : work->hit.material;
            return false;
        }
    }
    rq_reflect(&work->ray.direction, normal, cosine);
    return true;
}

/* A ray that a facet sends to the wrong side of the surface is lost, like one that is masked. */
static RQ_STEP void leave_facet(rq_tracer *work, bool outward) {
    rq_unit cosine = rq_dot(&work->ray.direction, &work->hit.normal);
    rq_share unmasked =
        (cosine > 0) == outward ? rq_unmasked(cosine, surface_optics(work)->alpha) : 0;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        work->surface.albedo[channel] = rq_share_of(work->surface.albedo[channel], unmasked);
    }
    if (RQ_USES(work, RQ_LAMPS) && outward) {
        /* Mirroring it in the facet again gives back what the facet took the place of. */
        rq_direction *way = &work->lighting.facet;
        rq_scale(way, -rq_dot(way, &work->ray.direction));
        rq_advance(way, &work->ray.direction, RQ_ONE / 2);
        rq_normalize(&work->lighting.incoming);
    }
}

/* `gloss` and `frost` of a `material`. */
RQ_INLINE void blur(rq_tracer *work, bool outward) {
    if (RQ_USES(work, RQ_BLUR) && work->surface.material->optics) {
        const RQ_ROM rq_optics *optics = surface_optics(work);
        if (optics->bsdf == RQ_BSDF_MIXED) {
            rq_roughen(work, &work->ray.direction, outward ? optics->gloss : optics->frost,
                       outward);
        }
    }
}

/* Says which side the ray goes to. */
RQ_INLINE bool turn(rq_tracer *work) {
    rq_direction *direction = &work->ray.direction;
    if (rq_in_air(work)) {
        rq_scatter_in_cone(work, direction, INT32_MAX);
        return true;
    }
    if (work->walk->lobe == RQ_LOBE_DIFFUSE) {
        *direction = work->hit.normal;
        rq_scatter_diffusely(work, direction);
        return true;
    }
    if (rq_lobe_alpha(work)) {
        rq_choose_facet(work, surface_optics(work)->alpha);
        bool outward = rebounds(work, &work->lighting.facet);
        leave_facet(work, outward);
        return outward;
    }
    bool outward = rebounds(work, &work->hit.normal);
    blur(work, outward);
    return outward;
}

RQ_STEP bool rq_scatter(rq_tracer *work) {
    bool outward = turn(work);
    if (RQ_USES(work, RQ_LAMPS)) {
        work->walk->density = !outward || !rq_lobe_spreads(work) ? RQ_LOG_ENDLESS
                              : rq_is_zoomed(work)               ? RQ_LOG_NOTHING
                                                                 : rq_lobe_density(work);
    }
    if (rq_is_bent(work)) {
        rq_keep_side(work, &work->ray.direction, outward);
    }
    work->ray.near = rq_in_air(work)
                         ? 0
                         : rq_clearance(rq_coarse_dot(&work->ray.direction, rq_true_normal(work)));
    work->walk->diffused |= work->walk->lobe < RQ_LOBE_MIRROR;
    return work->ray.near != RQ_FAR && filter(work);
}
