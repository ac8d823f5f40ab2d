/* Goes down its deepest chain of calls, through the things that a stack proof finds hard, and sends
 * the high-water mark. */
#include "firmware/board.h"

#define APART __attribute__((noinline))

static volatile uint64_t wide = 1234567890123;
static volatile uint8_t choice = 5;

static APART uint8_t leaf(uint8_t seed) {
    volatile uint8_t frame[LEAF_BYTES];
    for (unsigned at = 0; at < sizeof frame; at++) {
        frame[at] = seed;
    }
    return frame[seed];
}

static APART uint8_t tail_call(uint8_t seed) {
    return leaf((uint8_t)(seed + 1));
}

/* Dense enough to become a jump table, were that allowed. */
static APART uint8_t choose(void) {
    switch (choice) {
    case 0:
        return (uint8_t)(wide / 1000003);
    case 1:
        return (uint8_t)(wide >> choice);
    case 2:
        return (uint8_t)(wide * wide >> 40);
    case 3:
        return (uint8_t)((int64_t)wide % (int64_t)choice);
    case 4:
        return board_receive();
    case 5:
        return (uint8_t)(tail_call(1) + 1);
    case 6:
        return (uint8_t)(wide + 7);
    default:
        return 0;
    }
}

void firmware_main(void) {
    choice = choose();
    uint16_t used = board_stack_used();
    board_send((uint8_t)used);
    board_send((uint8_t)(used >> 8));
    board_receive();
}

void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause, (void)address;
}
