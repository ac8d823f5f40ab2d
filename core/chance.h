/* A sample's random choices. They depend on its pixel, its number and the choices before, so a
 * pixel is the same whoever traces it, and whenever. */
#ifndef RQ_CHANCE_H
#define RQ_CHANCE_H

#include "tracer.h"

/* Two Q16 numbers in [0, 1). A pixel's samples together cover their square evenly. */
typedef struct rq_choice {
    uint16_t u, v;
} rq_choice;

rq_choice rq_choose(rq_workspace *work);

/* A Q30 point of the unit disc at right angles to `axis`, evenly by area. */
void rq_choose_in_disc(rq_workspace *work, const rq_direction *axis, rq_vector *point);

/* Turns a direction to any within a cone around it, evenly by solid angle. `width` is
 * 1 - cosine of the cone's half-angle. */
void rq_scatter_in_cone(rq_workspace *work, rq_direction *direction, rq_unit width);

/* Turns a normal to any direction on its side, by the cosine: as a matt surface sees the world. */
void rq_scatter_diffusely(rq_workspace *work, rq_direction *direction);

#endif
