/* What happens where a ray ends, in the order in which it does. */
#ifndef RQ_SHADING_SHADING_H
#define RQ_SHADING_SHADING_H

#include "../tracer/tracer.h"

/* Moves to the nearest hit, takes its ambient and own light, and puts aside every ray that leaves
 * it but the mirrored one. False if the hit is out of all range. */
bool rq_arrive(rq_tracer *work);

/* Turns the ray towards a light. False if the surface faces away. */
bool rq_face_light(rq_tracer *work, const RQ_LIVE rq_light *light);

/* Takes Lambert's diffuse light and Phong's highlight, of as much of a light as gets through. */
void rq_take_light(rq_tracer *work, const RQ_LIVE rq_light *light, rq_log gain);

/* That gain, where the scene has RQ_SPOTS: what its falloff and its cone leave of a light. */
rq_log rq_spot_gain(const rq_tracer *work, const RQ_LIVE rq_light *light, uint_fast8_t index);

/* For a shadow ray that meets `glass`. The first function puts aside what the search for its faces
 * will overwrite. The second passes the nearest hit, or is false if that is no glass. The third
 * puts all back, with what got through in `lighting`. */
void rq_start_glass_shadow(rq_tracer *work);
bool rq_pass_glass(rq_tracer *work);
void rq_end_glass_shadow(rq_tracer *work);

/* Turns the ray the mirrored way. False if that could not change the pixel. */
bool rq_bounce(rq_tracer *work);

void rq_take_background(rq_tracer *work);
void rq_take_panorama(rq_tracer *work);

/* Takes up the ray that was put aside last, unless the pixel is called off. */
bool rq_resume_branch(rq_tracer *work);

/* Parts of rq_arrive. */
void rq_apply_pattern(rq_tracer *work, const RQ_ROM rq_pattern *pattern);
void rq_apply_texture(rq_tracer *work, const RQ_ROM rq_pattern *pattern);
void rq_apply_mesh_paint(rq_tracer *work, const RQ_ROM rq_mesh_paint *paint);
void rq_apply_bumps(rq_tracer *work, const RQ_ROM rq_bumps *bumps);
void rq_absorb(rq_tracer *work, const RQ_ROM rq_optics *optics);
void rq_take_emission(rq_tracer *work, const RQ_ROM rq_optics *optics, rq_log weight);
void rq_branch_refracted(rq_tracer *work, rq_unit cosine);
bool rq_branch_diffuse(rq_tracer *work);

/* The light of a value as a screen shows it. The root gives dark values more of the curve's points,
 * as gamma will magnify them. */
RQ_INLINE rq_share rq_decode(const RQ_ROM rq_curve *curve, rq_unit shown) {
    return rq_curve_at(curve, (uint16_t)rq_min(rq_root(shown) >> 14, UINT16_MAX));
}

/* Longitude and latitude, in Q16 of the sides of a map of the world whose middle lies along X, and
 * whose top along Z. It spoils the vector. */
typedef struct rq_map_place {
    uint16_t across, down;
} rq_map_place;
rq_map_place rq_place_on_globe(rq_vector *way);

/* Mirrors a direction in the true surface, if it points to the wrong side of it. */
void rq_keep_side(const rq_tracer *work, rq_direction *direction, bool outward);

/* Scatters a ray that leaves a rough surface, and keeps it on its side: that of the normal if
 * `outward`. */
void rq_roughen(rq_tracer *work, rq_direction *direction, rq_unit width, bool outward);

#ifndef RQ_TRACE_FAINT_RAYS /* even those that cannot change the pixel, as when rays are counted   \
                             */
#define RQ_TRACE_FAINT_RAYS false
#endif

RQ_INLINE bool rq_worth_tracing(const rq_tracer *work, rq_share weight) {
    /* A 1,024th of white is a quarter of a level, unless gamma or very bright lights make more. */
    bool faint_shows = work->header->dimming || (RQ_HAS(RQ_GAMMA) && work->header->gamma);
    return work->path.hits_left > 0 &&
           (RQ_TRACE_FAINT_RAYS || weight > (faint_shows ? 0 : RQ_ALL / 1024));
}

/* The hit, as its shape sees it. */
RQ_INLINE const rq_point *rq_local_point(const rq_tracer *work) {
    return RQ_USES(work, RQ_LOCAL_FRAMES) ? work->search.local_point : &work->ray.origin;
}

/* One of the hit's coordinates on a mapping. It may wrap around, since patterns repeat. */
RQ_SHORT_STEP uint32_t rq_map_coordinate(const rq_tracer *work, const RQ_ROM rq_mapping *mapping,
                                         uint_fast8_t axis) {
    const rq_point *hit = rq_local_point(work);
    return (uint32_t)rq_up(rq_dot_stored(&mapping->axis[axis], hit), work->path.zoom) -
           mapping->phase[axis];
}

RQ_INLINE bool rq_is_bumpy(const rq_tracer *work) {
    rq_offset optics = work->surface.material->optics;
    return RQ_HAS(RQ_BUMPS) && optics && ((const RQ_ROM rq_optics *)rq_at(work, optics))->bumps;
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

/* Points the ray at the light, at the larger of their two zooms, and gives their distance. */
RQ_INLINE rq_length rq_point_at_light(rq_ray *ray, const RQ_LIVE rq_light *light,
                                      int_fast8_t further) {
    rq_vector *way = &ray->direction;
    if (further == 0) {
        rq_subtract_live(way, &light->place, &ray->origin);
    } else if (further > 0 || !RQ_HAS(RQ_PLANES)) {
        *way = ray->origin;
        rq_shift_down(way, (uint_fast8_t)(further < 31 ? further : 31));
        rq_subtract_live(way, &light->place, way);
    } else {
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            way->at[axis] =
                rq_down(light->place.at[axis], (uint_fast8_t)-further) - ray->origin.at[axis];
        }
    }
    return rq_normalize(way);
}

/* Starts a shadow ray clear of the surface, and notes its `cosine`. False if that faces away. */
RQ_INLINE bool rq_face_shadow_ray(rq_tracer *work) {
    rq_ray *ray = &work->ray;
    rq_coarse cosine =
        rq_in_air(work) ? (rq_coarse)RQ_ALL : rq_coarse_dot(&ray->direction, &work->hit.normal);
    if (cosine <= 0) {
        return false;
    }
    work->cosine = (rq_share)cosine;
    if (rq_is_bent(work)) {
        cosine = rq_coarse_dot(&ray->direction, work->hit.flat);
        if (cosine <= 0 && rq_is_bumpy(work)) {
            return false;
        }
    }
    ray->near = rq_clearance(cosine);
    return true;
}

#endif
