/* What a ray remembers while it crosses land or air. Part of workspace.h. */
#ifndef RQ_WORLD_SCRATCH_H
#define RQ_WORLD_SCRATCH_H

#define RQ_MAX_FOGS 4

/* The stretch of a ray that lies over a terrain, in the terrain's own units. */
typedef struct rq_survey {
    int16_t fall[2];       /* Q12: which way the octaves so far slope; about 1 long */
    int16_t wave, turn[2]; /* what one octave adds to the height and to `fall` */
    int16_t wander;        /* how far its waves stray from `fall` */
    int16_t relief;        /* Q12: above 0 on ribs, and below it in gullies */
    int16_t eye[3];        /* Q6 */
    uint32_t corner;       /* the one whose waves are being added */
    uint32_t x, y;         /* the place, in the cells of one octave */
    rq_point place;        /* where the land is being measured */
    int32_t blur;          /* the width of the finest detail there */
    rq_point start;
    rq_direction direction;
    int32_t length;
    rq_length enter, leave; /* its ends, along the workspace's ray */
} rq_survey;

/* A ray on its way through the weather, in the weather's units. */
typedef struct rq_air {
    rq_point place;     /* where the fog is being measured, in cells */
    rq_length from, to; /* the step being taken */
    rq_length end;
    rq_share clear;  /* how much light gets through all steps so far */
    rq_share rain;   /* how much of the rain they have shown */
    uint16_t jitter; /* Q16: where in a step the fog is measured */
    rq_point origin;
    struct rq_crossing {
        rq_length enter, leave;
    } layers[RQ_MAX_FOGS];
} rq_air;

#endif
