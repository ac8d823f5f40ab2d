/* The parts of the weather. */
#ifndef RQ_MEDIA_AIR_H
#define RQ_MEDIA_AIR_H

#include "../tracer/tracer.h"

/* A ray on its way through the weather, in the weather's units. */
typedef struct rq_air {
    bool shadow;    /* the ray takes no light, and only asks how much gets through */
    rq_share clear; /* how much does, through all steps so far */
    rq_share stamina[RQ_HAS(RQ_PATHS)]; /* a path ends where less does; 0 for other rays */
    const RQ_ROM rq_fog *ending[RQ_HAS(RQ_PATHS)]; /* the layer that has ended it, or NULL */
    rq_share rain;                                 /* how much of the rain they have shown */
    uint16_t jitter;                               /* Q16: where in a step the fog is measured */
    rq_length from, to;                            /* the step being taken */
    rq_length end;
    rq_point origin;
    struct rq_layer {
        rq_length enter, leave;
    } layers[RQ_MAX_FOGS];
} rq_air;

/* Takes the light of the fog in the air's step, or for a shadow ray only dims it. */
void rq_step_through_fog(rq_tracer *work, const RQ_ROM rq_fog *fog, rq_air *air);

/* Takes the light that this much rain sends along the ray. */
void rq_take_rainbow(rq_tracer *work, rq_share rain);

#endif
