/* The firmware of a board that does nothing else: one worker, asleep between requests. */
#include "firmware/board.h"
#include "firmware/worker.h"

static rq_worker only_worker;

#ifdef RQ_PULSE
bool RQ_PULSE(rq_workspace *work) {
    (void)work;
    return rq_worker_pulse(&only_worker);
}
#endif

/* Never returning, it saves no registers on most CPUs. */
__attribute__((noreturn)) void firmware_main(void) {
    rq_worker_start(&only_worker);
    for (;;) {
        while (!rq_worker_receive(&only_worker, board_receive())) {
        }
        while (only_worker.request.count > 0) {
            rq_worker_trace_tile(&only_worker);
        }
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    rq_worker_fault(&only_worker, cause, address);
}
