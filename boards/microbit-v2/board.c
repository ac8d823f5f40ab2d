/* BBC micro:bit v2: an nRF52833 whose UART leads to the USB interface chip. Registers were checked
 * against nrfx, and pins against codal-microbit-v2 and the microbit crate. */
#include "boards/drivers/nrf.h"

#define FICR_REVISION 0x10000134 /* unnamed in the manual; nrfx tells revisions apart by it */
#define UICR_APPROTECT 0x10001208
#define APPROTECT_DISABLE 0x40000558

#define NVMC_ICACHECNF 0x4001E540
#define ICACHECNF_CACHEEN BIT(0)

#define TX_PIN 6
#define RX_PIN (32 + 8)
/* The middle of the display, which is lit when its row is high and its column low. */
#define LED_ROW_PIN 15
#define LED_COLUMN_PIN 31

/* All but the chip's first revision shut the debug port at reset, unless the firmware repeats the
 * setting that keeps it open. The interface chip flashes and resets through that port. */
static void keep_debug_port_open(void) {
    if (read_register(FICR_REVISION) != 0) {
        write_register(APPROTECT_DISABLE, read_register(UICR_APPROTECT));
    }
}

void board_start(void) {
    keep_debug_port_open();
    write_register(NVMC_ICACHECNF, ICACHECNF_CACHEEN); /* or a fetch may wait two cycles */
    start_crystal();
    gpio_start_output(LED_ROW_PIN, false);
    gpio_start_output(LED_COLUMN_PIN, false);
    uart_start(TX_PIN, RX_PIN);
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
