/* The bytes of fogs and rainbows. */
#ifndef RQ_SCENE_WEATHER_H
#define RQ_SCENE_WEATHER_H

#include "format.h"

#define RQ_MAX_FOGS 4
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
    __extension__ union {
        rq_level color[3];
        rq_share albedo[3]; /* in its place, for paths: fog that is lit has no light of its own */
    };
    rq_level shade[3];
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
