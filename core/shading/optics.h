/* What a smooth boundary does to a ray. `cosine` lies between the normal and the way back along the
 * ray, and `ratio` is the index of refraction before the boundary over that behind it, in Q27. */
#ifndef RQ_SHADING_OPTICS_H
#define RQ_SHADING_OPTICS_H

#include "../math/fixed.h"

RQ_INLINE void rq_reflect(rq_direction *direction, const rq_direction *normal, rq_unit cosine) {
    /* Half of direction + 2 cosine normal, since the whole might not fit. */
    rq_shift_down(direction, 1);
    rq_advance(direction, normal, cosine);
    rq_normalize(direction);
}

/* False, with the direction spoilt, where all is reflected. */
bool rq_refract(rq_direction *direction, const rq_direction *normal, rq_unit cosine, int32_t ratio);

/* The share of unpolarised light that is reflected, by Fresnel's equations. */
rq_share rq_fresnel(rq_unit cosine, int32_t ratio);

/* Schlick's likeness of that, for metals: from its colour seen square on, to its colour here. */
void rq_schlick(rq_share color[3], rq_unit cosine);

#endif
