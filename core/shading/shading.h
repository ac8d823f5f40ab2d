/* What happens where a ray ends, in the order in which it does. */
#ifndef RQ_SHADING_H
#define RQ_SHADING_H

#include "../tracer.h"

/* Moves to the nearest hit, takes its ambient and own light, and puts aside every ray that leaves
 * it but the mirrored one. False if the hit is out of all range. */
bool rq_arrive(rq_workspace *work);

/* Turns the ray towards a light. False if the surface faces away. */
bool rq_face_light(rq_workspace *work, const RQ_ROM rq_light *light);

/* Takes the diffuse light and the highlight of a light that the ray has reached. */
void rq_take_light(rq_workspace *work, const RQ_ROM rq_light *light);

/* Turns the ray the mirrored way. False if that could not change the pixel. */
bool rq_bounce(rq_workspace *work);

void rq_take_background(rq_workspace *work);

/* Takes up the ray that was put aside last. */
void rq_resume_branch(rq_workspace *work);

/* Parts of rq_arrive. */
void rq_apply_paint(rq_workspace *work, const RQ_ROM rq_paint *paint);
void rq_apply_texture(rq_workspace *work, const RQ_ROM rq_paint *paint);
void rq_apply_bumps(rq_workspace *work, const RQ_ROM rq_bumps *bumps);
void rq_absorb(rq_workspace *work, const RQ_ROM rq_optics *optics);
void rq_take_emission(rq_workspace *work, const RQ_ROM rq_optics *optics);
void rq_branch_refracted(rq_workspace *work, rq_unit cosine);
bool rq_branch_diffuse(rq_workspace *work);

/* Scatters a ray that leaves a rough surface, and keeps it on its side: that of the normal if
 * `outward`. */
void rq_roughen(rq_workspace *work, rq_direction *direction, rq_unit width, bool outward);

RQ_INLINE bool rq_worth_tracing(const rq_workspace *work, rq_share weight) {
    /* A 1,024th of white is a quarter of a level, unless gamma or very bright lights make more. */
    bool faint_shows = work->header->dimming || (RQ_HAS(RQ_GAMMA) && work->header->gamma);
    return work->path.hits_left > 0 && (!RQ_CUT_OFFS || weight > (faint_shows ? 0 : RQ_ALL / 1024));
}

/* One of the hit's coordinates on a chart. It may wrap around, since patterns repeat. */
RQ_SHORT_STEP uint32_t rq_chart_coordinate(const rq_workspace *work, const RQ_ROM rq_chart *chart,
                                           uint_fast8_t axis) {
    const rq_point *hit = RQ_USES(work, RQ_INSTANCES | RQ_BLUR) ? work->spot : &work->ray.origin;
    return (uint32_t)rq_up(rq_dot_stored(&chart->axis[axis], hit), work->path.zoom) -
           chart->phase[axis];
}

RQ_INLINE bool rq_is_bumpy(const rq_workspace *work) {
    rq_offset optics = work->material->optics;
    return RQ_HAS(RQ_BUMPS) && optics && ((const RQ_ROM rq_optics *)rq_at(work, optics))->bumps;
}

RQ_INLINE const rq_direction *rq_true_normal(const rq_workspace *work) {
    return RQ_HAS(RQ_SMOOTH | RQ_BUMPS) && work->bent ? work->flat : &work->normal;
}

/* How far a ray that leaves a surface at a Q14 cosine must go to be RQ_TOLERANCE clear of it.
 * Ignoring that stretch is what keeps it from meeting the surface again. */
RQ_SHARED rq_length rq_clearance(rq_coarse cosine) {
    rq_coarse least = rq_coarse_abs(cosine) - 4; /* see rq_coarse_dot */
    return least <= 0
               ? RQ_FAR
               : rq_up(1,
                       (uint_fast8_t)(rq_leading_zeros((uint32_t)least) - 17 + RQ_TOLERANCE_BITS));
}

/* Adds a share of a source's light, which includes the path's weight, to one channel. */
RQ_SHARED void rq_add_light(rq_workspace *work, uint_fast8_t channel, rq_level source,
                            rq_share share, bool tinted) {
    if (RQ_HAS(RQ_GLOW) && tinted) {
        share = rq_blend(share, work->path.glow->tint[channel]);
    }
    uint32_t light = rq_unsigned_product(source, share);
    uint32_t room = RQ_WHITE - work->light[channel];
    work->light[channel] += light < room ? light : room;
}

#endif
