/* Curved shapes: lathes and Bezier patches. docs/curves.md gives the reasons for these numbers. */
#ifndef RQ_SCENE_CURVED_H
#define RQ_SCENE_CURVED_H

#include "format.h"

/* A box in the plane of a profile, and so a ring around a lathe's axis. */
typedef struct rq_band {
    rq_length inner, outer; /* from the axis */
    rq_length low, high;    /* along it */
} rq_band;

/* A piece of a profile: what lies within `band` of a circle or a line. It turns by a right angle at
 * most. At an offset w from its middle, half of its curvature times w is (w << shift) * bend. */
typedef struct rq_arc {
    rq_band band;
    rq_length radius, height; /* of its middle */
    rq_unit outward, upward;  /* the normal there */
    rq_unit bend;             /* above 0 where the body is convex */
    uint16_t shift;
    uint16_t place;    /* for images: how far along the profile its middle is, in Q16, */
    rq_length stretch; /* and the length along its chord that makes a 64th of the profile */
} rq_arc;

/* A band is this much larger than its arc on every side, so that neighbours overlap. */
#define RQ_BAND_MARGIN 48
#define RQ_TIGHTEST_ARC (2 * RQ_TOLERANCE) /* the least radius of its circle */

/* A profile, turned about an axis. */
typedef struct rq_lathe {
    rq_record record;
    rq_ball bound; /* heights count from its centre, which is on the axis */
    rq_direction axis;
    rq_band band; /* around all the arcs */
    uint32_t count;
    rq_offset arcs;
} rq_lathe;

/* A bicubic patch's control points, row by row, in units of its own. Those count from `center`, and
 * a length in them is one in the world's times 2^shift / 4. */
typedef struct rq_net {
    rq_point center;
    rq_vector points[4][4];
} rq_net;

#define RQ_NET_BITS 27 /* no coordinate of those points is larger than 2^this */

/* A quarter of a patch, since four boxes hold one much more closely than one does. */
typedef struct rq_patch {
    rq_record record; /* its flags are the net's shift, and above that the halves in u and v */
    rq_offset net;
} rq_patch;

#define RQ_PATCH_SHIFT 31U
#define RQ_PATCH_HALF(way) (32U << (way))

#endif
