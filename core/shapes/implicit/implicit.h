/* Implicit shapes: those that are worked out along the ray, within a bounding sphere. */
#ifndef RQ_SHAPES_IMPLICIT_IMPLICIT_H
#define RQ_SHAPES_IMPLICIT_IMPLICIT_H

#include "../sphere.h"

/* The ray's way through the bounding sphere. */
typedef struct rq_chord {
    rq_span range;   /* the part of the ray that can lie in the shape */
    rq_length along; /* where it passes closest to the centre */
    rq_length radius;
} rq_chord;

/* The kinds. Each finds its record in the tracer's `record`. */
bool rq_intersect_csg(rq_tracer *work, const RQ_ROM rq_csg *solid, const rq_chord *chord);
bool rq_intersect_metaballs(rq_tracer *work, const RQ_ROM rq_metaballs *metaballs,
                            const rq_chord *chord);
bool rq_intersect_isosurface(rq_tracer *work, const RQ_ROM rq_volume *volume,
                             const rq_chord *chord);
bool rq_intersect_medium(rq_tracer *work, const RQ_ROM rq_volume *volume, const rq_chord *chord);

bool rq_csg_is_sound(const RQ_ROM rq_header *header, rq_offset at);
bool rq_metaballs_are_sound(const RQ_ROM rq_header *header, rq_offset at);
bool rq_volume_is_sound(const RQ_ROM rq_header *header, rq_offset at, uint16_t least_stops);

/* Turns a normal against the ray if that enters a body, and with it if it leaves one. */
RQ_INLINE void rq_turn_outward(const rq_ray *ray, rq_direction *normal, bool leaving) {
    if ((rq_dot(normal, &ray->direction) > 0) != leaving) {
        rq_negate(normal);
    }
}

/* Makes a gradient a normal. Where a field is level, any will do. */
RQ_INLINE void rq_make_normal(const rq_ray *ray, rq_direction *gradient) {
    if (rq_magnitude(gradient) == 0) {
        *gradient = ray->direction;
    }
    rq_normalize(gradient);
}

#endif
