/* Where the kernels find what they read, in bytes. tests/kernels/ holds these to the C. */

#define X_HIGH 2 /* the high halves of a vector's parts */
#define Y_HIGH 6
#define Z_HIGH 10

#define RAY_DIRECTION 12 /* its origin comes first */
#define BALL_RADIUS 12   /* and so does its centre */
