/* Fogs and the rainbow. Part of model.h. Up is +Z. */
#ifndef HOST_SCENE_MODEL_WEATHER_H
#define HOST_SCENE_MODEL_WEATHER_H

#include "host/scene/model/vector.h"

enum {
    MODEL_MAX_FOGS = 4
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
