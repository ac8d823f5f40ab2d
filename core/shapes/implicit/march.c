/* Steps along a ray that cannot pass through a level of a smooth field (after Kalra and Barr). */
#include "march.h"

/* With a bound G on the rate's rate, a gap g that closes at rate r lasts until r s + G s^2 / 2 = g.
 * Near the surface this is Newton's step, but always from the same side. */
static RQ_STEP int32_t step_by_bend(int32_t gap, int32_t closing, int32_t bend, int exponent) {
    uint32_t magnitude = (uint32_t)(gap | rq_abs(closing) | bend | 1);
    if (magnitude >= (uint32_t)RQ_ONE) {
        return 0;
    }
    uint_fast8_t bits = (uint_fast8_t)(rq_leading_zeros(magnitude) - 2);
    gap = rq_halve(rq_up(gap, bits), 1);
    closing = rq_halve(rq_up(closing, bits), 1);
    bend = rq_halve(rq_up(bend, bits), 1);
    rq_unit square = rq_multiply(closing, closing) + 2 * rq_multiply(bend, gap);
    if (closing > 0) {
        return rq_divide(gap, closing + rq_root(square + 12), exponent + 1); /* 12: rounded up */
    }
    return rq_divide(rq_root(square) - closing, bend, exponent);
}

RQ_STEP int32_t rq_safe_step(rq_march *march, int exponent) {
    if (march->side == 0 && rq_abs(march->excess) > march->skin) {
        march->side = march->excess > 0 ? 1 : -1;
    }
    int32_t gap = march->skin;
    int32_t closing = rq_abs(march->rate);
    if (march->side != 0) {
        gap = march->side * march->excess;
        closing = -march->side * march->rate;
        if (gap <= march->touch) {
            return 0;
        }
    }
    int32_t by_rate = rq_divide(gap, march->steepest, exponent);
    return rq_max(rq_max(by_rate, 1), step_by_bend(gap, closing, march->bend, exponent));
}
