#include "logarithm.h"

RQ_STEP rq_log rq_log2(rq_unit a) {
    /* log2(1 + i/32), raised by the mean sag of the chords between them. */
    static const RQ_ROM rq_curve first_doubling = {
        {0,     729,   1435,  2120,  2786,  3433,  4063,  4677,  5276,  5859,  6429,
         6985,  7528,  8059,  8579,  9087,  9585,  10072, 10550, 11018, 11477, 11927,
         12369, 12802, 13228, 13647, 14058, 14462, 14859, 15250, 15634, 16012, 16384},
        0};
    a = rq_max(a, 1);
    uint_fast8_t zeros = rq_leading_zeros((uint32_t)a);
    uint16_t fraction = (uint16_t)((uint32_t)rq_up(a, zeros) >> 15);
    return RQ_LOG(1 - (int)zeros) + (rq_log)rq_curve_at(&first_doubling, fraction) * 4;
}

RQ_STEP rq_log rq_log_of_one_plus(rq_log a) {
    rq_share lesser = rq_decay(rq_min(rq_abs(a), RQ_LOG(15)) << 8);
    return rq_max(a, 0) + RQ_LOG(1) + rq_log2((rq_unit)(RQ_ALL + lesser) << 15);
}
