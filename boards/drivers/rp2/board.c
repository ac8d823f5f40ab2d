/* Raspberry Pi Pico and Pico 2, as core 0 sees them. There are two lines, USB and the UART, and the
 * board answers on the one that spoke last. */
#include "firmware/dual_core/board.h"
#include "boards/cpu/start.h"
#include "boards/drivers/rp2/rp2.h"
#include "boards/drivers/usb/controller.h"
#include "boards/drivers/usb/serial.h"

#define TX_PIN 0
#define RX_PIN 1
#define LED_PIN 25
#define FUNCTION_UART 2
#define FUNCTION_SIO 5
#define PAD_PLAIN 0x52U /* 4 mA, with an input, and out of the RP2350's isolation */
#define PAD_PULL_UP BIT(3)
#define SIO_GPIO_OUT (SIO + 0x10)

#define UARTDR (UART0 + 0x00)
#define UARTFR (UART0 + 0x18)
#define UARTIBRD (UART0 + 0x24)
#define UARTFBRD (UART0 + 0x28)
#define UARTLCR_H (UART0 + 0x2C)
#define UARTCR (UART0 + 0x30)
#define UARTIMSC (UART0 + 0x38)
#define FR_RXFE BIT(4)
#define FR_TXFF BIT(5)
#define LCR_H_8N1_WITH_FIFOS 0x70U
#define CR_ENABLE_BOTH_WAYS 0x301U
#define IMSC_RX_OR_TIMEOUT (BIT(4) | BIT(6))

#define TIMER_IRQ 0
#define TIMER_ALARM0 (TIMER + 0x10)
#define PSM_WDSEL (PSM + 0x8)
#define WATCHDOG_TRIGGER BIT(31)

/* In microseconds. An idle board blinks once a second. */
#define BLINK BIT(16)
#define BLINK_PERIOD BIT(20)
#define LAST_WORDS 50000

static bool uses_usb;

static void connect_pin(uint32_t pin, uint32_t function, uint32_t pad) {
    write_register(GPIO_CTRL(pin), function);
    write_register(GPIO_PAD(pin), pad);
}

static void light_led(bool lit) {
    write_register(SIO_GPIO_OUT, lit ? BIT(LED_PIN) : 0);
}

static void start_uart(void) {
    uint32_t divisor = divisor_for(4 * CLOCK, baud_setting); /* in 64ths */
    write_register(UARTIBRD, divisor / 64);
    write_register(UARTFBRD, divisor % 64);
    write_register(UARTLCR_H, LCR_H_8N1_WITH_FIFOS); /* only this makes the divisor count */
    write_register(UARTIMSC, IMSC_RX_OR_TIMEOUT);
    connect_pin(TX_PIN, FUNCTION_UART, PAD_PLAIN);
    connect_pin(RX_PIN, FUNCTION_UART, PAD_PLAIN | PAD_PULL_UP);
    write_register(UARTCR, CR_ENABLE_BOTH_WAYS);
}

void board_start(void) {
    start_clocks();
    reset_blocks(RESET_IO_BANK0 | RESET_PADS_BANK0 | RESET_SYSINFO | RESET_TIMER | RESET_UART0 |
                 RESET_USBCTRL);
    light_led(true);
    write_register(SIO_GPIO_OE, BIT(LED_PIN));
    connect_pin(LED_PIN, FUNCTION_SIO, PAD_PLAIN);
    start_uart();
    usb_connect();
    write_register(TIMER_INTE, 1);
    wake_on(TIMER_IRQ);
    wake_on(USBCTRL_IRQ);
    wake_on(UART0_IRQ);
}

void board_poll(void) {
    usb_serial_poll();
    if (usb_serial_wants_loader()) {
        leave_for_loader();
    }
}

/* Each of these interrupts stays raised while it has a cause, and so comes pending again at once.
 */
void doze(void) {
    if (usb_serial_is_pending()) {
        return;
    }
    write_register(TIMER_ALARM0, microseconds() + BLINK);
    write_register(TIMER_INTR, 1);
    write_register(SIO_FIFO_ST, 0xFF); /* forgets misuse of the FIFO, which is a cause too */
    write_register(NVIC_ICPR(0), UINT32_MAX);
    write_register(NVIC_ICPR(UART0_IRQ), UINT32_MAX);
    wait_for_interrupt();
}

static bool uart_can_receive(void) {
    return !(read_register(UARTFR) & FR_RXFE);
}

bool board_can_receive(void) {
    board_poll();
    return usb_serial_can_receive() || uart_can_receive();
}

uint8_t board_receive(void) {
    while (!board_can_receive()) {
        light_led(microseconds() % BLINK_PERIOD < BLINK);
        doze();
    }
    light_led(true);
    uses_usb = usb_serial_can_receive();
    return uses_usb ? usb_serial_receive() : (uint8_t)read_register(UARTDR);
}

/* A PC that has stopped reading does not hold the board once the UART calls. */
void board_send(uint8_t byte) {
    if (uses_usb) {
        while (!usb_serial_send(byte) && !uart_can_receive()) {
            board_poll();
        }
        return;
    }
    while (read_register(UARTFR) & FR_TXFF) {
        board_poll();
    }
    write_register(UARTDR, byte);
}

/* A core's own request for a reset would leave the other core and USB running. */
void board_restart(void) {
    for (uint32_t start = microseconds(); microseconds() - start < LAST_WORDS;) {
        board_poll();
    }
    write_register(PSM_WDSEL, PSM_ALL_BUT_OSCILLATORS);
    write_register(WATCHDOG, WATCHDOG_TRIGGER);
    for (;;) {
        wait_for_interrupt();
    }
}
