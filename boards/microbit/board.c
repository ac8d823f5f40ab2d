/* BBC micro:bit v1: an nRF51822 whose UART leads to the USB interface chip. Names are those of the
 * nRF51 reference manual, and values were checked against libopencm3's nrf/common headers. */
#include "boards/cpu/cortex_m.h"
#include "boards/cpu/start.h"

#define CLOCK_TASKS_HFCLKSTART 0x40000000
#define CLOCK_EVENTS_HFCLKSTARTED 0x40000100

#define GPIO_OUTSET 0x50000508
#define GPIO_PIN_CNF(pin) (0x50000700 + 4 * (pin))
#define PIN_CNF_OUTPUT 0x3 /* and the input buffer disconnected */
#define PIN_CNF_INPUT_PULLUP 0xC

#define UART_IRQ 2
#define UART_TASKS_STARTRX 0x40002000
#define UART_TASKS_STARTTX 0x40002008
#define UART_EVENTS_RXDRDY 0x40002108
#define UART_EVENTS_TXDRDY 0x4000211C
#define UART_INTENSET 0x40002304
#define UART_INTEN_RXDRDY BIT(2)
#define UART_ERRORSRC 0x40002480
#define UART_ERRORSRC_ALL 0xF /* overrun, parity, framing, break */
#define UART_ENABLE 0x40002500
#define UART_ENABLE_ENABLED 4
#define UART_PSELTXD 0x4000250C
#define UART_PSELRXD 0x40002514
#define UART_RXD 0x40002518
#define UART_TXD 0x4000251C
#define UART_BAUDRATE 0x40002524

#define TIMER0_TASKS_START 0x40008000
#define TIMER0_SHORTS 0x40008200
#define TIMER_SHORTS_COMPARE0_STOP BIT(8)
#define TIMER0_CC0 0x40008540

#define TX_PIN 24
#define RX_PIN 25

/* The CPU runs at 16 MHz either way, but only the crystal is exact enough for a UART. */
static void start_crystal(void) {
    write_register(CLOCK_TASKS_HFCLKSTART, 1);
    await_bits(CLOCK_EVENTS_HFCLKSTARTED, 1);
}

/* QEMU notices that the receiver is on only at its next timer event. */
static void tick_once(void) {
    write_register(TIMER0_CC0, 1000); /* microseconds */
    write_register(TIMER0_SHORTS, TIMER_SHORTS_COMPARE0_STOP);
    write_register(TIMER0_TASKS_START, 1);
}

void board_start(void) {
    start_crystal();
    write_register(GPIO_OUTSET, BIT(TX_PIN));
    write_register(GPIO_PIN_CNF(TX_PIN), PIN_CNF_OUTPUT);
    write_register(GPIO_PIN_CNF(RX_PIN), PIN_CNF_INPUT_PULLUP);
    write_register(UART_PSELTXD, TX_PIN);
    write_register(UART_PSELRXD, RX_PIN);
    write_register(UART_BAUDRATE, baud_setting);
    write_register(UART_ENABLE, UART_ENABLE_ENABLED);
    write_register(UART_INTENSET, UART_INTEN_RXDRDY);
    write_register(UART_TASKS_STARTTX, 1);
    write_register(UART_TASKS_STARTRX, 1);
    wake_on(UART_IRQ);
    tick_once();
}

uint8_t board_receive(void) {
    sleep_until(UART_IRQ, UART_EVENTS_RXDRDY, 1);
    write_register(UART_ERRORSRC, UART_ERRORSRC_ALL);
    /* Before RXD is read, since that raises the event again if more bytes wait. */
    write_register(UART_EVENTS_RXDRDY, 0);
    return (uint8_t)read_register(UART_RXD);
}

bool board_can_receive(void) {
    return read_register(UART_EVENTS_RXDRDY) != 0;
}

void board_send(uint8_t byte) {
    write_register(UART_TXD, byte);
    while (!read_register(UART_EVENTS_TXDRDY)) {
    }
    write_register(UART_EVENTS_TXDRDY, 0);
}
