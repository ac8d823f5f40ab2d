/* The bytes of a terrain. */
#ifndef RQ_SCENE_TERRAIN_H
#define RQ_SCENE_TERRAIN_H

#include "../math/fbm.h"
#include "format.h"

#define RQ_MAX_OCTAVES 12
#define RQ_SUMMIT (RQ_CELL + RQ_CELL / 4) /* no land is higher */

/* Land over a square. In its own units, both its `size` and its `height` are RQ_CELL, so that all
 * terrains are equally steep there. */
typedef struct rq_terrain {
    rq_record record;
    rq_point center; /* of its base */
    rq_length size, height, reach;
    rq_length sea; /* above the base; 0 is none */
    uint32_t seed;
    int32_t per_reach, per_basin; /* 2^46 / radius in its own units; 0 if there is no basin */
    uint32_t per_wave;            /* Q4: waves to a `size` */
    uint16_t water;               /* a material */
    uint16_t blur;                /* Q16: the finest detail's width over its distance */
    rq_share roughness;           /* each octave's height over that of the one before */
    rq_share steepness;           /* Q12: height / size */
    rq_share waves;               /* their slope */
    rq_share grass_line, snow_line;
    rq_share grass[3], rock[3], snow[3];
} rq_terrain;

#endif
