/* Logarithms, for the few amounts whose range no fixed point holds: the density of a choice of
 * direction, and the inverse square. They add where the amounts would multiply. */
#ifndef RQ_MATH_LOGARITHM_H
#define RQ_MATH_LOGARITHM_H

#include "fixed.h"

#define RQ_LOG(power) ((rq_log)(power)*0x10000) /* of 2^power */

/* Stand for the logarithms of 0 and of infinity, and leave room to add a few together. */
#define RQ_LOG_NOTHING RQ_LOG(-1000)
#define RQ_LOG_ENDLESS RQ_LOG(1000)

/* Of a Q30 number, within 16. One that is not positive counts as the least that is. */
rq_log rq_log2(rq_unit a);

RQ_INLINE rq_log rq_log2_whole(int32_t a) {
    return rq_log2(a) + RQ_LOG(30);
}

/* Of 1 + 2^a, within 32. */
rq_log rq_log_of_one_plus(rq_log a);

/* The amount itself is rq_mantissa(a) * 2^rq_exponent(a), where the first lies in (1/2, 1]. */
RQ_INLINE int rq_exponent(rq_log a) {
    return -(int)(-a >> 16);
}

RQ_INLINE rq_share rq_mantissa(rq_log a) {
    return rq_decay((-a & INT32_C(0xFFFF)) << 8);
}

#endif
