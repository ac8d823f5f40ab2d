/* The sources of light that take more than an rq_light: lamps, spots and a panorama. */
#ifndef RQ_SCENE_SOURCES_H
#define RQ_SCENE_SOURCES_H

#include "format.h"

enum rq_lamp_kind {
    RQ_LAMP_SPHERE,
    RQ_LAMP_DISC,
    RQ_LAMP_POLYGON
};

/* A shining shape that paths aim at. The shape is among the records as well, where it has a
 * material of its own that points here. */
typedef struct rq_lamp {
    uint16_t last; /* it is chosen by the numbers up to this, above the `last` of the one before */
    uint16_t kind;
    rq_log density; /* its chance, times 1/2 for a sphere, and else times pi over its Q30 area */
    rq_point center;
    rq_length radius;
    rq_direction normal;
    rq_offset triangles; /* of a polygon */
    rq_offset optics;    /* with its light */
} rq_lamp;

typedef struct rq_lamp_triangle {
    uint16_t last; /* as for lamps; the list ends with UINT16_MAX */
    uint16_t unused;
    rq_point corner;
    rq_vector edges[2]; /* from there to the second corner, and from that to the third */
} rq_lamp_triangle;

/* How a light fades with distance, and to the sides. */
typedef struct rq_spot {
    rq_log reach;      /* the distance at which it has its colour; RQ_LOG_ENDLESS for all */
    rq_direction back; /* against the way that it shines */
    rq_unit edge,
        fading; /* the cosine where it ends, and by how much more it is whole; 0 for none */
} rq_spot;

/* A channel's light is its byte squared, as an rq_level, times 2^exponent. */
typedef struct rq_bright_texel {
    uint8_t root[3];
    int8_t exponent;
} rq_bright_texel;

/* The sky by longitude and latitude, top row first. */
typedef struct rq_panorama {
    rq_direction axes[3]; /* to its middle, to the right of that, and to its top */
    uint16_t width, height;
    rq_bright_texel texels[];
} rq_panorama;

/* Follows the lights of a scene that needs any of RQ_SOURCES. */
typedef struct rq_sources {
    rq_offset lamps; /* up to one whose `last` is UINT16_MAX */
    rq_offset panorama;
    rq_spot spots[]; /* with RQ_SPOTS, one for each light */
} rq_sources;

#endif
