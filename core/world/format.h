/* The bytes of terrains, fogs and rainbows. Part of ../format.h. */
#ifndef RQ_WORLD_FORMAT_H
#define RQ_WORLD_FORMAT_H

/* Noise is measured in cells, which repeat after 1,024. */
#define RQ_PLACE_BITS 22
#define RQ_CELL (INT32_C(1) << RQ_PLACE_BITS)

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

#define RQ_LEAST_FINENESS 3
#define RQ_FINENESS_MASK 7

/* A level layer of fog. Its lengths are the weather's. */
typedef struct rq_fog {
    rq_point center;
    rq_length half_thickness; /* 0 if it is everywhere */
    rq_length stride;         /* a step that does it justice nearby: a power of two */
    int32_t per_halving;      /* 2^40 / the length that halves light, where it is densest */
    int32_t per_size;         /* 2^38 / the width of a bank; 0 for even fog */
    int32_t per_half;         /* 2^38 / half_thickness */
    uint32_t seed;
    int16_t threshold; /* Q14: the noise above which there is fog */
    rq_share shadow;   /* how much of its density a shadow ray meets */
    rq_level color[3], shade[3];
    uint8_t fineness; /* further off, a step is distance / 2^(RQ_LEAST_FINENESS + this) */
    uint8_t unused[3];
} rq_fog;

/* The bows are tabulated over the cosine of the angle from the point opposite the sun. */
#define RQ_BOW_STEPS 80
#define RQ_BOW_START (RQ_ONE / 16 * 9) /* 55.8 degrees */
#define RQ_BOW_WIDTH (RQ_ONE / 4)      /* up to 35.7 */

typedef struct rq_rainbow {
    rq_length near, far, depth; /* of the rain, along any ray */
    rq_level color[3];
    uint8_t root[RQ_BOW_STEPS + 1][3]; /* square roots of shares of that colour */
    uint8_t unused[3];
} rq_rainbow;

/* Follows the header of a scene that has fog or a rainbow. */
typedef struct rq_weather {
    rq_direction sun;
    rq_offset rainbow;
    uint8_t zoom; /* its lengths are the world's, halved this often to reach further */
    uint8_t fog_count;
    uint16_t unused;
    rq_fog fogs[];
} rq_weather;

#endif
