/* HiFive1 rev B: an FE310-G002 with a 16 MHz crystal, and UART0 on the USB debug probe. Names are
 * those of the chip's manual, and values were checked against SiFive's freedom-e-sdk. */
#include "boards/cpu/registers.h"
#include "boards/cpu/start.h"

#define PRCI_HFROSCCFG 0x10008000
#define PRCI_HFXOSCCFG 0x10008004
#define OSC_EN BIT(30)
#define OSC_RDY BIT(31)
#define HFROSC_RESET_TUNING (4 | 16 << 16) /* divider and trim */
#define PRCI_PLLCFG 0x10008008
#define PLL_RFQ(r, f, log2_q) (((r)-1) | ((f) / 2 - 1) << 4 | (log2_q) << 10)
#define PLL_SEL BIT(16)
#define PLL_REFSEL BIT(17)
#define PLL_BYPASS BIT(18)
#define PLL_LOCK BIT(31)
#define PLL_SETTLING_LOOKS 2000 /* the lock bit means nothing for the first 100 microseconds */
#define PRCI_PLLOUTDIV 0x1000800C
#define PLLOUTDIV_BY_1 BIT(8)

#define QSPI0_SCKDIV 0x10014000
#define FLASH_DIVIDER 4 /* the flash gets 1 / (2 * (4 + 1)) of the clock: 32 MHz at most */

#define GPIO_OUTPUT_EN 0x10012008
#define GPIO_OUTPUT_VAL 0x1001200C
#define GPIO_IOF_EN 0x10012038
#define GPIO_IOF_SEL 0x1001203C
#define UART0_PINS (BIT(16) | BIT(17))
#define GREEN_LED_PIN BIT(19) /* lit when low */

#define UART0_IRQ 3
#define UART0_TXDATA 0x10013000
#define TXDATA_FULL BIT(31)
#define UART0_RXDATA 0x10013004
#define RXDATA_EMPTY BIT(31)
#define UART0_TXCTRL 0x10013008
#define UART0_RXCTRL 0x1001300C
#define CTRL_ENABLE BIT(0)
#define UART0_IE 0x10013010
#define IE_RXWM BIT(1)
#define UART0_IP 0x10013014
#define IP_RXWM BIT(1)
#define UART0_DIV 0x10013018

#define PLIC_PRIORITY(irq) (0x0C000000 + 4 * (irq))
#define PLIC_ENABLE1 0x0C002000
#define PLIC_ENABLE2 0x0C002004
#define PLIC_THRESHOLD 0x0C200000
#define PLIC_CLAIM 0x0C200004

#define RESET_HERTZ 13800000 /* roughly */
#define CRYSTAL_HERTZ 16000000
#define RATED_HERTZ 320000000

/* The bootloader or an earlier start may have left the CPU on the PLL, which must not change under
 * it. */
static void use_ring_oscillator(void) {
    write_register(PRCI_HFROSCCFG, OSC_EN | HFROSC_RESET_TUNING);
    await_bits(PRCI_HFROSCCFG, OSC_RDY);
    write_field(PRCI_PLLCFG, PLL_SEL, 0);
}

/* Gives the rate that it reached. */
static uint32_t start_clock(void) {
    use_ring_oscillator();
    write_register(PRCI_HFXOSCCFG, OSC_EN);
    if (!await_bits(PRCI_HFXOSCCFG, OSC_RDY)) {
        return RESET_HERTZ;
    }
    write_register(QSPI0_SCKDIV, FLASH_DIVIDER);
    write_register(PRCI_PLLOUTDIV, PLLOUTDIV_BY_1);
    write_register(PRCI_PLLCFG, PLL_REFSEL | PLL_RFQ(2, 80, 1)); /* 16 MHz / 2 * 80 / 2 */
    for (uint32_t look = 0; look < PLL_SETTLING_LOOKS; look++) {
        read_register(PRCI_PLLCFG);
    }
    bool locked = await_bits(PRCI_PLLCFG, PLL_LOCK);
    if (!locked) {
        set_bits(PRCI_PLLCFG, PLL_BYPASS);
    }
    set_bits(PRCI_PLLCFG, PLL_SEL);
    return locked ? RATED_HERTZ : CRYSTAL_HERTZ;
}

void board_start(void) {
    write_register(UART0_DIV, divisor_for(start_clock(), baud_setting) - 1);
    write_register(UART0_TXCTRL, CTRL_ENABLE);
    write_register(UART0_RXCTRL, CTRL_ENABLE);
    write_register(UART0_IE, IE_RXWM);
    write_field(GPIO_IOF_SEL, UART0_PINS, 0);
    write_field(GPIO_IOF_EN, UART0_PINS | GREEN_LED_PIN, UART0_PINS);
    set_bits(GPIO_OUTPUT_EN, GREEN_LED_PIN);
    write_register(PLIC_PRIORITY(UART0_IRQ), 1);
    write_register(PLIC_ENABLE1, BIT(UART0_IRQ));
    write_register(PLIC_ENABLE2, 0);
    write_register(PLIC_THRESHOLD, 0);
}

/* This UART has no error flags to clear. */
uint8_t board_receive(void) {
    write_field(GPIO_OUTPUT_VAL, GREEN_LED_PIN, 0);
    for (;;) {
        /* Claimed and completed before the look, so a byte just after it ends the sleep. */
        write_register(PLIC_CLAIM, read_register(PLIC_CLAIM));
        uint32_t data = read_register(UART0_RXDATA);
        if (!(data & RXDATA_EMPTY)) {
            set_bits(GPIO_OUTPUT_VAL, GREEN_LED_PIN);
            return (uint8_t)data;
        }
        wait_for_interrupt();
    }
}

bool board_can_receive(void) {
    return (read_register(UART0_IP) & IP_RXWM) != 0;
}

bool board_can_send(void) {
    return !(read_register(UART0_TXDATA) & TXDATA_FULL);
}

void board_send(uint8_t byte) {
    while (!board_can_send()) {
    }
    write_register(UART0_TXDATA, byte);
}
