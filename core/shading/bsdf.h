/* What a path does where it meets something, in the order in which it does.
 *
 * A surface's BSDF is a mix of lobes, and a path takes just one. A lobe that spreads light is lit
 * directly too, by shadow rays. A density says how likely a direction is to be chosen, as a
 * logarithm, and in the measure in which that of a matt surface is just the cosine. */
#ifndef RQ_SHADING_BSDF_H
#define RQ_SHADING_BSDF_H

#include "../math/logarithm.h"
#include "../tracer/tracer.h"

/* lamp.c. How much of the nearest hit's own light is left to the ray that found it, since a shadow
 * ray might have found it too. */
rq_log rq_weigh_found_light(const rq_tracer *work);

/* surface.c. Moves to that hit, and takes so much of its light. False if it is out of all range. */
bool rq_land(rq_tracer *work, rq_log weight);

/* bsdf.c. False if the surface passes nothing on. */
bool rq_choose_lobe(rq_tracer *work);

/* In place of those three, where the ray ends in a medium of the colour `surface.albedo`. */
bool rq_land_in_medium(rq_tracer *work);

/* How rough the lobe is; 0 for all but microfacets. */
RQ_INLINE rq_unit rq_lobe_alpha(const rq_tracer *work) {
    if (!RQ_USES(work, RQ_MICROFACETS) || work->walk->lobe < RQ_LOBE_MIRROR ||
        !work->surface.material->optics) {
        return 0;
    }
    const RQ_ROM rq_optics *optics = rq_at(work, work->surface.material->optics);
    return optics->bsdf == RQ_BSDF_MIXED ? 0 : optics->alpha;
}

RQ_INLINE bool rq_lobe_spreads(const rq_tracer *work) {
    return work->walk->lobe < RQ_LOBE_MIRROR || rq_lobe_alpha(work) != 0;
}

/* Of the direction in which the ray points, for a lobe that spreads. */
rq_log rq_lobe_density(const rq_tracer *work);

/* Takes light that a shadow ray has brought: `color` times `gain`, if the lobe is white. */
void rq_take_direct(rq_tracer *work, const RQ_LIVE rq_level *color, rq_log gain);

/* lamp.c. Turns the ray to some point of some lamp. NULL if that can bring no light. */
const RQ_ROM rq_lamp *rq_face_lamp(rq_tracer *work);

/* The gain of its `emit`, once the ray has got there. */
rq_log rq_lamp_gain(const rq_tracer *work, const RQ_ROM rq_lamp *lamp);

/* bsdf.c. Sends the ray on, as the lobe does. False if the path ends here. */
bool rq_scatter(rq_tracer *work);

#endif
