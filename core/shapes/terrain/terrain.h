/* Land and water: a fractal heightfield that is evaluated as the ray goes. Its places are in the
 * terrain's own units. */
#ifndef RQ_SHAPES_TERRAIN_TERRAIN_H
#define RQ_SHAPES_TERRAIN_TERRAIN_H

#include "../shapes.h"

/* Where the land is being measured. */
typedef struct rq_terrain_probe {
    rq_point place;
    int32_t blur;     /* the width of the finest detail there */
    rq_coarse relief; /* Q12, as last measured: above 0 on ribs, and below it in gullies */
} rq_terrain_probe;

/* heightfield.c: the land's height at the probe's `place`, with detail down to its `blur`. If the
 * place is well above the land, this may be any height between the two. */
int32_t rq_terrain_height(rq_terrain_probe *probe, const RQ_ROM rq_terrain *terrain);

/* cover.c: the normal and the finish of a hit at the probe's `place`. */
void rq_shade_land(rq_tracer *work, const RQ_ROM rq_terrain *terrain, rq_terrain_probe *probe);
void rq_shade_water(rq_tracer *work, const RQ_ROM rq_terrain *terrain,
                    const rq_terrain_probe *probe);

#endif
