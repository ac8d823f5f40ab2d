/* The crystal, pins and UART that Nordic's nRF51 and nRF52 share. Names are those of the reference
 * manuals, and values were checked against nrfx and libopencm3's nrf/common headers. */
#ifndef BOARDS_DRIVERS_NRF_H
#define BOARDS_DRIVERS_NRF_H

#include "boards/cpu/cortex_m.h"
#include "boards/cpu/start.h"

#define CLOCK_TASKS_HFCLKSTART 0x40000000
#define CLOCK_EVENTS_HFCLKSTARTED 0x40000100

/* The pins of the second port count on from 32. */
#define GPIO_PORT(pin) (0x50000000U + (pin) / 32 * 0x300)
#define GPIO_OUTSET 0x508
#define GPIO_OUTCLR 0x50C
#define GPIO_PIN_CNF(pin) (GPIO_PORT(pin) + 0x700 + (pin) % 32 * 4)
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

/* The CPU is as fast either way, but only the crystal is exact enough for a UART. */
static inline void start_crystal(void) {
    write_register(CLOCK_TASKS_HFCLKSTART, 1);
    await_bits(CLOCK_EVENTS_HFCLKSTARTED, 1);
}

static inline void gpio_write(uint32_t pin, bool high) {
    write_register(GPIO_PORT(pin) + (high ? GPIO_OUTSET : GPIO_OUTCLR), BIT(pin % 32));
}

static inline void gpio_start_output(uint32_t pin, bool high) {
    gpio_write(pin, high);
    write_register(GPIO_PIN_CNF(pin), PIN_CNF_OUTPUT);
}

static inline void uart_start(uint32_t tx_pin, uint32_t rx_pin) {
    gpio_start_output(tx_pin, true);
    write_register(GPIO_PIN_CNF(rx_pin), PIN_CNF_INPUT_PULLUP);
    write_register(UART_PSELTXD, tx_pin);
    write_register(UART_PSELRXD, rx_pin);
    write_register(UART_BAUDRATE, baud_setting);
    write_register(UART_ENABLE, UART_ENABLE_ENABLED);
    write_register(UART_INTENSET, UART_INTEN_RXDRDY);
    write_register(UART_TASKS_STARTTX, 1);
    write_register(UART_TASKS_STARTRX, 1);
    wake_on(UART_IRQ);
}

static inline uint8_t uart_receive(void) {
    sleep_until(UART_IRQ, UART_EVENTS_RXDRDY, 1);
    write_register(UART_ERRORSRC, UART_ERRORSRC_ALL);
    /* Before RXD is read, since that raises the event again if more bytes wait. */
    write_register(UART_EVENTS_RXDRDY, 0);
    return (uint8_t)read_register(UART_RXD);
}

static inline bool uart_can_receive(void) {
    return read_register(UART_EVENTS_RXDRDY) != 0;
}

/* The event says that the last byte has left, so before the first there is none to wait for. */
static bool uart_has_sent;

static inline bool uart_can_send(void) {
    return read_register(UART_EVENTS_TXDRDY) != 0 || (BOARD_HAS_OUTBOX && !uart_has_sent);
}

static inline void uart_await_sent(void) {
    while (!uart_can_send()) {
    }
    write_register(UART_EVENTS_TXDRDY, 0);
}

/* A board without an outbox waits afterwards instead, and so spares that flag's RAM. */
static inline void uart_send(uint8_t byte) {
    if (BOARD_HAS_OUTBOX) {
        uart_await_sent();
        uart_has_sent = true;
    }
    write_register(UART_TXD, byte);
    if (!BOARD_HAS_OUTBOX) {
        uart_await_sent();
    }
}

#endif
