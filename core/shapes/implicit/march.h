/* A ray's search for the place where a smooth field crosses a level. */
#ifndef RQ_SHAPES_IMPLICIT_MARCH_H
#define RQ_SHAPES_IMPLICIT_MARCH_H

#include "../../math/fixed.h"

typedef struct rq_march {
    int32_t excess;   /* of the field over the level, where the ray has got to */
    int32_t rate;     /* of the field along the ray */
    int32_t steepest; /* Lipschitz bounds for the way ahead: on the rate, */
    int32_t bend;     /* and on the rate of that */
    int32_t touch;    /* an excess this small is a hit */
    int32_t skin;     /* a ray that starts with an excess this small is leaving the surface */
    int32_t side;     /* the sign of the excess before the hit; 0 while the ray is leaving */
} rq_march;

/* The longest step, at least 1, that the bounds prove free of the surface, or 0 if the ray is
 * there. The rates are per 2^(30 + exponent) of what it returns. */
int32_t rq_safe_step(rq_march *march, int exponent);

#endif
