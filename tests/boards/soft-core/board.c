/* A board whose clock and rate need no set-up. The UART has the registers of SiFive's. */
#include "firmware/board.h"
#include "boards/cpu/hardware.h"

#define UART_TXDATA 0x10013000
#define UART_RXDATA 0x10013004
#define UART_NOT_READY 0x80000000 /* in either: full, or empty */
#define UART_TXCTRL 0x10013008
#define UART_RXCTRL 0x1001300C
#define UART_ENABLE 1

void board_start(void) {
    write_register(UART_TXCTRL, UART_ENABLE);
    write_register(UART_RXCTRL, UART_ENABLE);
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
