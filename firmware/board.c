/* Gives a worker the line and memory of board.h. */
#include "firmware/board.h"
#include "firmware/worker.h"

__attribute__((weak)) bool board_can_receive(void) {
    return false;
}

__attribute__((weak)) bool board_can_send(void) {
    return true;
}

bool rq_board_can_send(rq_worker *worker) {
    (void)worker;
    return board_can_send();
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
