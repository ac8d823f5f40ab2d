/* A sign of life during a dear pixel: see RQ_PULSE in rayquilt.h. Every loop whose length is the
 * scene's to choose ticks once a turn, and ends when the pixel is called off. */
#ifndef RQ_TRACER_PULSE_H
#define RQ_TRACER_PULSE_H

#include "tracer.h"

#define RQ_TICKS_A_PULSE 32

#ifdef RQ_PULSE
#define RQ_PULSES true
struct rq_workspace;
/* NOLINTNEXTLINE(readability-redundant-declaration): rayquilt.h lies above this file */
bool RQ_PULSE(struct rq_workspace *work);
#define RQ_SEND_PULSE(work) RQ_PULSE((struct rq_workspace *)(work))
#else
#define RQ_PULSES RQ_HAS(RQ_PAGING) /* a page that fails to come calls the pixel off too */
#define RQ_SEND_PULSE(work) false
#endif

RQ_INLINE void rq_start_pulse(rq_tracer *work) {
    if (RQ_PULSES) {
        work->until_pulse = RQ_TICKS_A_PULSE + 1;
    }
}

RQ_INLINE bool rq_called_off(const rq_tracer *work) {
    return RQ_PULSES && work->until_pulse == 0;
}

RQ_INLINE void rq_call_off(rq_tracer *work) {
    work->until_pulse = 0;
}

RQ_SHARED bool rq_count_down(rq_tracer *work) {
    uint_fast8_t left = work->until_pulse;
    if (__builtin_expect(left <= 1, 0)) {
        work->until_pulse = left == 0 || RQ_SEND_PULSE(work) ? 0 : RQ_TICKS_A_PULSE;
        return work->until_pulse != 0;
    }
    work->until_pulse = (uint8_t)(left - 1);
    return true;
}

/* Counts a ray, or about as much work. False if the pixel is called off. */
RQ_INLINE bool rq_tick(rq_tracer *work) {
    return !RQ_PULSES || rq_count_down(work);
}

#endif
