/* Says "!", and faults as it is told: 'i' is an illegal instruction, and 's' overflows the stack.
 * The fault sends its cause and address. */
#include "firmware/board.h"

static volatile uint8_t greeting = '!';

__attribute__((noinline)) static void illegal(void) {
    __asm__ volatile(".short " ILLEGAL_INSTRUCTION);
}

__attribute__((noinline)) static uint32_t overflow(uint32_t depth) {
    volatile uint32_t frame = depth;
    return depth == UINT32_MAX ? 0 : overflow(depth + 1) + frame;
}

void firmware_main(void) {
    board_send(greeting);
    greeting = '?'; /* a restart must undo this */
    if (board_receive() == 'i') {
        illegal();
    } else {
        overflow(0);
    }
    board_send(greeting);
}

void firmware_fault(uint8_t cause, uint32_t address) {
    board_send(cause);
    for (unsigned shift = 0; shift < 32; shift += 8) {
        board_send((uint8_t)(address >> shift));
    }
}
