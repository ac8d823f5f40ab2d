/* The number formats. Qn means that the integer 2^n stands for 1; docs/numbers.md gives reasons. */
#ifndef RQ_NUMBERS_H
#define RQ_NUMBERS_H

#include <stdint.h>

typedef int32_t rq_length; /* in world units, of which the host makes a scene 2^30 across */
typedef int32_t rq_unit;   /* Q30: cosines, ratios, the parts of a direction */
typedef uint16_t rq_share; /* Q14, below 4: how much light a surface passes on */
typedef uint16_t rq_level; /* Q12, below 16: how bright a source is */
typedef int32_t rq_log;    /* Q16: the logarithm to base 2 of an amount */
typedef int rq_coarse;     /* a value that fits 16 bits, in the CPU's fastest type */

#define RQ_ONE INT32_C(0x40000000)   /* rq_unit */
#define RQ_ALL 0x4000U               /* rq_share */
#define RQ_WORLD INT32_C(0x20000000) /* every bounded shape lies this close to the origin */
#define RQ_FAR INT32_C(0x40000000)   /* so no distance between two of them is longer */

/* How far a computed hit may lie off the true surface. */
#define RQ_TOLERANCE_BITS 7
#define RQ_TOLERANCE (1 << RQ_TOLERANCE_BITS)

typedef union rq_vector {
    __extension__ struct { int32_t x, y, z; };
    int32_t at[3];
} rq_vector;

typedef rq_vector rq_point;     /* of rq_length */
typedef rq_vector rq_direction; /* of rq_unit, and of length 1 */

/* The points origin + t * direction with near < t < far. */
typedef struct rq_ray {
    rq_point origin;
    rq_direction direction;
    rq_length near, far;
} rq_ray;

/* A sphere, with what it takes to make its radius 1: shift up, then multiply by `inverse`. */
typedef struct rq_ball {
    rq_point center;
    rq_length radius;
    uint32_t inverse; /* an rq_unit, but for its low bits, which are the shift */
} rq_ball;

#define RQ_BALL_SHIFT 31U

/* Where a ray passes closest to a centre. */
typedef struct rq_pass {
    rq_vector aside; /* from there to the centre: Q30, in radii */
    rq_length along; /* how far the ray goes to get there */
} rq_pass;

#endif
