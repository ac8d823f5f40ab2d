/* The firmware of a board that does nothing else: one worker, asleep between requests. */
#include "firmware/board.h"
#include "firmware/worker.h"

static rq_worker only_worker;

__attribute__((weak)) bool board_can_receive(void) {
    return false;
}

bool rq_board_can_receive(rq_worker *worker) {
    (void)worker;
    return board_can_receive();
}

uint8_t rq_board_receive(rq_worker *worker) {
    (void)worker;
    return board_receive();
}

void rq_board_send(rq_worker *worker, uint8_t byte) {
    (void)worker;
    board_send(byte);
}

const RQ_ROM rq_scene *rq_board_scene(rq_worker *worker) {
    (void)worker;
    return board_scene();
}

void *rq_board_pool(rq_worker *worker) {
    (void)worker;
    return board_pool();
}

uint32_t rq_board_pool_size(rq_worker *worker) {
    (void)worker;
    return board_pool_size();
}

uint16_t rq_board_stack_used(rq_worker *worker) {
    (void)worker;
    return board_stack_used();
}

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
