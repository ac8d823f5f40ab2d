/* Bodies that give light, and bodies that swallow it. */
#include "../math/logarithm.h"
#include "../tracer/mipmap.h"
#include "shading.h"

/* Beer's law, for the stretch that the ray has just come through a body: the one that it is leaving
 * or else, as when it meets a pool's bed, the one that it last entered. `optics` may be NULL. */
RQ_STEP void rq_absorb(rq_tracer *work, const RQ_ROM rq_optics *optics) {
    if (!work->hit.inside || !optics ||
        !(optics->halving[0] | optics->halving[1] | optics->halving[2])) {
        const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
        if (work->path.glow->medium == RQ_INHERIT) {
            return;
        }
        optics = rq_at(work, materials[work->path.glow->medium].optics);
    }
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        if (optics->halving[channel]) {
            int32_t halvings =
                rq_divide(work->ray.far, optics->halving[channel], work->path.zoom - 6);
            rq_share *tint = &work->path.glow->tint[channel];
            *tint = rq_share_of(*tint, rq_decay(rq_abs(halvings)));
        }
    }
}

RQ_STEP void rq_take_emission(rq_tracer *work, const RQ_ROM rq_optics *optics, rq_log weight) {
    rq_share share = RQ_USES(work, RQ_PATHS) ? rq_mantissa(weight) : work->path.weight;
    if (optics->emit_profile) {
        rq_unit cosine = rq_abs(rq_dot(&work->ray.direction, &work->hit.normal));
        uint16_t place = (uint16_t)rq_min(rq_root(RQ_ONE - cosine) >> 14, UINT16_MAX);
        share = rq_share_of(share, rq_curve_at(rq_at(work, optics->emit_profile), place));
    }
    const RQ_ROM rq_mesh_paint *paint = rq_mesh_paint_of(work, work->surface.material);
    for (uint_fast8_t channel = 0; channel < 3; channel++) {
        rq_share shown = share;
        if (RQ_HAS(RQ_MIPMAPS) && paint && paint->glow.width) {
            shown = rq_share_of(share, work->search.on_mesh->glow[channel]);
        }
        if (RQ_HAS(RQ_PATHS | RQ_FRESNEL) && optics->bsdf == RQ_BSDF_LAMP) {
            shown = rq_share_of(share, work->surface.albedo[channel]);
            work->surface.albedo[channel] = 0;
        }
        if (RQ_USES(work, RQ_PATHS)) {
            rq_add_scaled_light(work, channel, optics->emit[channel], shown,
                                rq_exponent(weight) + optics->emit_exponent);
        } else {
            rq_add_light(work, channel, optics->emit[channel], shown, true);
        }
    }
}
