/* Rays beyond the mirrored one: refracted, and gathering diffuse light. They wait on a short stack
 * while the tracer follows the mirrored one to its end. */
#include "../tracer/pulse.h"
#include "../tracer/random.h"
#include "optics.h"
#include "shading.h"

/* The next free branch, starting at the hit, or NULL if the ray is not worth it. */
static rq_branch *open_branch(rq_tracer *work, rq_share weight) {
    if (!rq_worth_tracing(work, weight) || work->branches->count == RQ_BRANCHES) {
        return NULL;
    }
    rq_branch *branch = &work->branches->waiting[work->branches->count];
    branch->origin = work->ray.origin;
    branch->path = work->path;
    branch->path.weight = weight;
    return branch;
}

static void close_branch(rq_tracer *work, rq_branch *branch) {
    branch->cosine = (int16_t)rq_coarse_dot(&branch->direction, rq_true_normal(work));
    work->branches->count++;
}

RQ_STEP bool rq_resume_branch(rq_tracer *work) {
    if (!rq_tick(work)) {
        work->branches->count = 0;
        return false;
    }
    const rq_branch *branch = &work->branches->waiting[--work->branches->count];
    work->ray.origin = branch->origin;
    work->ray.direction = branch->direction;
    work->ray.near = rq_clearance(branch->cosine);
    work->path = branch->path;
    return true;
}

void rq_keep_side(const rq_tracer *work, rq_direction *direction, bool outward) {
    const rq_direction *normal = rq_true_normal(work);
    rq_unit cosine = rq_dot(direction, normal);
    if ((cosine > 0) != outward) {
        rq_shift_down(direction, 1);
        rq_advance(direction, normal, -cosine);
        rq_normalize(direction);
    }
}

RQ_STEP void rq_roughen(rq_tracer *work, rq_direction *direction, rq_unit width, bool outward) {
    if (width && RQ_USES(work, RQ_BLUR)) {
        rq_scatter_in_cone(work, direction, width);
    }
    if (width || rq_is_bumpy(work)) {
        rq_keep_side(work, direction, outward);
    }
}

RQ_INLINE rq_share transmitted(const rq_tracer *work, const RQ_ROM rq_material *material) {
    const RQ_ROM rq_optics *optics = rq_at(work, material->optics);
    return RQ_HAS(RQ_FRESNEL) && optics->bsdf == RQ_BSDF_GLASS
               ? (rq_share)(RQ_ALL - work->surface.reflect)
               : material->transmit;
}

RQ_STEP void rq_branch_refracted(rq_tracer *work, rq_unit cosine) {
    const RQ_ROM rq_material *material = work->surface.material;
    const RQ_ROM rq_optics *optics = rq_at(work, material->optics);
    rq_direction direction = work->ray.direction;
    if (!rq_refract(&direction, &work->hit.normal, cosine, optics->bend[work->hit.inside])) {
        work->surface.reflect = (rq_share)rq_min(
            (int32_t)work->surface.reflect + transmitted(work, material), UINT16_MAX);
        return;
    }
    rq_branch *branch =
        open_branch(work, rq_share_of(work->path.weight, transmitted(work, material)));
    if (branch) {
        RQ_OBSERVE(REFRACTED_RAY, work);
        branch->direction = direction;
        if (RQ_HAS(RQ_GLOW)) {
            branch->path.glow->medium = work->hit.inside ? RQ_INHERIT : work->hit.material;
        }
        if (RQ_HAS(RQ_ROUGHNESS)) {
            rq_roughen(work, &branch->direction, optics->frost, false);
        }
        close_branch(work, branch);
    }
}

RQ_STEP bool rq_branch_diffuse(rq_tracer *work) {
    const rq_share *albedo = work->surface.albedo;
    if (work->path.glow->gathers_left == 0 || (albedo[0] | albedo[1] | albedo[2]) == 0) {
        return false;
    }
    rq_branch *branch = open_branch(work, work->path.weight);
    if (!branch) {
        return false;
    }
    RQ_OBSERVE(DIFFUSE_RAY, work);
    branch->path.glow->gathers_left--;
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_share *tint = &branch->path.glow->tint[channel];
        *tint = rq_share_of(*tint, albedo[channel]);
    }
    branch->direction = work->hit.normal;
    rq_scatter_diffusely(work, &branch->direction);
    rq_keep_side(work, &branch->direction, true);
    close_branch(work, branch);
    return true;
}
