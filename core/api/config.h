/* What you may choose when you compile the core. Give your own code the same values: if they
 * differ, the program does not link. The defaults are everything, with pools that suit 2 KiB. */
#ifndef RQ_API_CONFIG_H
#define RQ_API_CONFIG_H

#include "features.h"
#include "rom.h"

#ifndef RQ_FEATURES
#define RQ_FEATURES RQ_ALL_FEATURES
#endif
#ifndef RQ_FLAKE_DEPTH /* generations below a sphereflake's first sphere */
#define RQ_FLAKE_DEPTH 6
#endif
#ifndef RQ_NESTING /* instances within instances, recursion included */
#define RQ_NESTING 15
#endif
#ifndef RQ_BRANCHES /* rays that wait their turn where a surface sends out several */
#define RQ_BRANCHES 7
#endif
#ifndef RQ_SOLID_PARTS /* primitives in one constructed solid */
#define RQ_SOLID_PARTS 16
#endif

/* Whether this build has any of these features. */
#define RQ_HAS(features) (((RQ_FEATURES) & (features)) != 0)

/* A pool counts only in a build that has its feature. */
#define RQ_POOL_SIZE(NAME, features) (RQ_HAS(features) ? RQ_##NAME : 0)

#endif
