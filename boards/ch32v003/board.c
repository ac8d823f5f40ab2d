/* A bare CH32V003 on its internal oscillator, with USART1 on PD5 (TX) and PD6 (RX). Its peripherals
 * are an STM32F1's. Start-up was checked against WCH's own code and ch32fun. */
#include "boards/cpu/start.h"
#include "boards/drivers/stm32_usart.h"
#include "boards/drivers/stm32f1.h"

#define CFG0_PLL_TRIM 0x1FFFF7D4 /* a byte, which not every chip was given */
#define ERASED 0xFF
#define RCC_CR_HSITRIM(trim) ((0x1FU & (trim)) << 3)

/* The PLL doubles the oscillator's 24 MHz, and the buses, which start at a third, are undivided. */
#define RCC_CFGR_HSI_DOUBLED 0
#define WAIT_STATES 1 /* above 24 MHz */

#define TX_PIN 5
#define RX_PIN 6

static void trim_oscillator(void) {
    uint8_t trim = (uint8_t)read_register(CFG0_PLL_TRIM);
    if (trim != ERASED) {
        write_field(RCC_CR, RCC_CR_HSITRIM(~0U), RCC_CR_HSITRIM(trim));
    }
}

void board_start(void) {
    trim_oscillator();
    write_field(FLASH_ACR, FLASH_ACR_LATENCY, WAIT_STATES);
    bool doubled = start_pll(RCC_CFGR_HSI_DOUBLED);
    open_gates(RCC_APB2ENR_IOPDEN | RCC_APB2ENR_USART1EN);
    give_pins_to_usart(GPIOD, TX_PIN, RX_PIN);
    usart_start(USART1, doubled ? baud_setting : baud_setting / 2);
}

/* It never sleeps, because a masked interrupt does not end this CPU's `wfi`. */
uint8_t board_receive(void) {
    while (!usart_can_receive(USART1)) {
    }
    return usart_take(USART1);
}

bool board_can_receive(void) {
    return usart_can_receive(USART1);
}

void board_send(uint8_t byte) {
    usart_send(USART1, byte);
}
