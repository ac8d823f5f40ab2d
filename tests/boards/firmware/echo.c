/* Says "!". Then, given a count and that many bytes, it sends them back raised by one. */
#include "firmware/board.h"

static volatile uint8_t step = 1; /* start-up must copy this */
static volatile uint8_t offset;   /* and clear this */
static uint8_t line[255];

void firmware_main(void) {
    board_send('!');
    for (;;) {
        uint8_t count = board_receive();
        for (uint8_t at = 0; at < count; at++) {
            line[at] = board_receive();
        }
        for (uint8_t at = 0; at < count; at++) {
            board_send((uint8_t)(line[at] + step + offset));
        }
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause, (void)address;
}
