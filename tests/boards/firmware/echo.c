/* Sends every byte back, plus one. */
#include "firmware/board.h"

static volatile uint8_t step = 1; /* start-up must copy this */
static volatile uint8_t offset;   /* and clear this */

void firmware_main(void) {
    for (;;) {
        board_send((uint8_t)(board_receive() + step + offset));
    }
}

void firmware_fault(uint8_t cause, uint32_t address) {
    (void)cause, (void)address;
}
