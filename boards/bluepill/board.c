/* Blue Pill: an STM32F103C8 with an 8 MHz crystal, and USART1 on PA9 (TX) and PA10 (RX). */
#include "boards/drivers/stm32.h"
#include "boards/drivers/stm32f1.h"

#define TX_PIN 9
#define RX_PIN 10
#define LED_PIN 13 /* of port C, and lit when low */

#define RESET_HERTZ 8000000
#define RATED_HERTZ 72000000 /* of which APB1 may take half */
#define WAIT_STATES 2        /* above 48 MHz; the prefetch buffer is on from reset */

void board_start(void) {
    write_field(FLASH_ACR, FLASH_ACR_LATENCY, WAIT_STATES);
    bool rated = start_crystal() &&
                 start_pll(RCC_CFGR_PLLSRC_HSE | RCC_CFGR_PLLMUL(9) | RCC_CFGR_PPRE1_DIV2);
    open_gates(RCC_APB2ENR_IOPAEN | RCC_APB2ENR_IOPCEN | RCC_APB2ENR_USART1EN);
    gpio_set_mode(GPIOC, LED_PIN, GPIO_OUTPUT);
    give_pins_to_usart(GPIOA, TX_PIN, RX_PIN);
    line_start(USART1, rated ? RATED_HERTZ : RESET_HERTZ);
}

uint8_t board_receive(void) {
    gpio_write(GPIOC, LED_PIN, false);
    uint8_t byte = line_receive(USART1);
    gpio_write(GPIOC, LED_PIN, true);
    return byte;
}

bool board_can_receive(void) {
    return usart_can_receive(USART1);
}

bool board_can_send(void) {
    return usart_can_send(USART1);
}

void board_send(uint8_t byte) {
    usart_send(USART1, byte);
}
