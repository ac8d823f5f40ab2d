/* Terrains, fogs and rainbows as their author meant them. Part of model.h. Up is +Z. */
#ifndef HOST_SCENE_MODEL_LANDSCAPE_H
#define HOST_SCENE_MODEL_LANDSCAPE_H

#include "host/scene/model/vector.h"

enum {
    MODEL_MAX_FOGS = 4
};

struct terrain {
    vec3 center;          /* of its base */
    double size, height;  /* of a mountain */
    double radius, basin; /* the land lies between these distances from the centre */
    double roughness, detail;
    unsigned seed;
    double sea, grass_line, snow_line; /* above the base */
    vec3 grass, rock, snow;
    const struct material *water;
    double waves, wave_size;
};

struct fog {
    unsigned line;
    vec3 center;
    double thickness; /* 0 if it is everywhere */
    double density;   /* where it is densest, light falls as exp(-density * distance) */
    double size;      /* of its banks; 0 if it is even */
    double cover, shadow;
    unsigned seed;
    vec3 color, shade;
};

struct rainbow {
    unsigned line;
    double strength;        /* 0 if there is none */
    double distance, depth; /* of the rain; without depth, it lies behind every shape */
    double secondary;       /* times the second bow's natural brightness */
};

struct weather {
    struct fog fogs[MODEL_MAX_FOGS];
    unsigned fog_count;
    struct rainbow rainbow;
};

#endif
