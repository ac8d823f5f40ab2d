/* A board whose clock and UART need no set-up. The UART has the registers of SiFive's. */
#include "firmware/board.h"
#include "boards/cpu/hardware.h"

#define UART_TXDATA 0x10013000
#define UART_RXDATA 0x10013004
#define UART_NOT_READY 0x80000000 /* in either: full, or empty */

void board_start(void) {
}

uint8_t board_receive(void) {
    uint32_t data = UART_NOT_READY;
    while (data & UART_NOT_READY) {
        data = read_register(UART_RXDATA);
    }
    return (uint8_t)data;
}

void board_send(uint8_t byte) {
    while (read_register(UART_TXDATA) & UART_NOT_READY) {
    }
    write_register(UART_TXDATA, byte);
}
