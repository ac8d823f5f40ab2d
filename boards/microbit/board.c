/* BBC micro:bit v1: an nRF51822 whose UART leads to the USB interface chip. Pins were checked
 * against microbit-dal and the microbit crate. */
#include "boards/drivers/nrf.h"

#define TIMER0_TASKS_START 0x40008000
#define TIMER0_SHORTS 0x40008200
#define TIMER_SHORTS_COMPARE0_STOP BIT(8)
#define TIMER0_CC0 0x40008540

#define TX_PIN 24
#define RX_PIN 25
/* The middle of the display, which is lit when its row is high and its column low. */
#define LED_ROW_PIN 14
#define LED_COLUMN_PIN 6

/* QEMU notices that the receiver is on only at its next timer event. */
static void tick_once(void) {
    write_register(TIMER0_CC0, 1000); /* microseconds */
    write_register(TIMER0_SHORTS, TIMER_SHORTS_COMPARE0_STOP);
    write_register(TIMER0_TASKS_START, 1);
}

void board_start(void) {
    start_crystal();
    gpio_start_output(LED_ROW_PIN, false);
    gpio_start_output(LED_COLUMN_PIN, false);
    uart_start(TX_PIN, RX_PIN);
    tick_once();
}

uint8_t board_receive(void) {
    gpio_write(LED_ROW_PIN, true);
    uint8_t byte = uart_receive();
    gpio_write(LED_ROW_PIN, false);
    return byte;
}

bool board_can_receive(void) {
    return uart_can_receive();
}

bool board_can_send(void) {
    return uart_can_send();
}

void board_send(uint8_t byte) {
    uart_send(byte);
}
