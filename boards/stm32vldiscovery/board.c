/* STM32VLDISCOVERY: an STM32F100 with an 8 MHz crystal, and USART1 on PA9 (TX) and PA10 (RX). Names
 * are those of the reference manual, and values were checked against libopencm3's stm32/f1. */
#include "boards/drivers/stm32_usart.h"

#define RCC_CR 0x40021000
#define RCC_CR_HSEON BIT(16)
#define RCC_CR_HSERDY BIT(17)
#define RCC_CR_PLLON BIT(24)
#define RCC_CR_PLLRDY BIT(25)
#define RCC_CFGR 0x40021004
#define RCC_CFGR_SW 0x3
#define RCC_CFGR_SW_PLL 0x2
#define RCC_CFGR_SWS 0xC
#define RCC_CFGR_SWS_PLL 0x8
#define RCC_CFGR_PLLSRC_PREDIV1 BIT(16)
#define RCC_CFGR_PLLMUL(factor) (((factor)-2) << 18)
#define RCC_APB2ENR 0x40021018
#define RCC_APB2ENR_IOPAEN BIT(2)
#define RCC_APB2ENR_USART1EN BIT(14)

#define GPIOA_CRH 0x40010804
#define GPIO_CRH(pin, mode) ((mode) << ((pin)-8) * 4)
#define GPIO_ALTERNATE_PUSH_PULL 0xAU /* at up to 2 MHz */
#define GPIO_INPUT_PULLED 0x8U        /* towards the pin's output bit */
#define GPIOA_BSRR 0x40010810

#define USART1 0x40013800
#define USART1_IRQ 37
#define TX_PIN 9
#define RX_PIN 10

#define RESET_HERTZ 8000000
#define RATED_HERTZ 24000000 /* at which this chip's flash needs no wait states */

static bool start_pll(void) {
    set_bits(RCC_CR, RCC_CR_HSEON);
    if (!await_bits(RCC_CR, RCC_CR_HSERDY)) {
        return false;
    }
    write_register(RCC_CFGR, RCC_CFGR_PLLSRC_PREDIV1 | RCC_CFGR_PLLMUL(3));
    set_bits(RCC_CR, RCC_CR_PLLON);
    if (!await_bits(RCC_CR, RCC_CR_PLLRDY)) {
        return false;
    }
    write_field(RCC_CFGR, RCC_CFGR_SW, RCC_CFGR_SW_PLL);
    return await_field(RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_PLL);
}

void board_start(void) {
    uint32_t hertz = RATED_HERTZ;
    if (!start_pll()) {
        write_register(RCC_CFGR, 0);
        hertz = RESET_HERTZ;
    }
    set_bits(RCC_APB2ENR, RCC_APB2ENR_IOPAEN | RCC_APB2ENR_USART1EN);
    read_register(RCC_APB2ENR); /* a gate takes a few cycles to open */
    write_register(GPIOA_BSRR, BIT(RX_PIN));
    write_field(GPIOA_CRH, GPIO_CRH(TX_PIN, 0xFU) | GPIO_CRH(RX_PIN, 0xFU),
                GPIO_CRH(TX_PIN, GPIO_ALTERNATE_PUSH_PULL) | GPIO_CRH(RX_PIN, GPIO_INPUT_PULLED));
    usart_start(USART1, USART1_IRQ, hertz);
}

uint8_t board_receive(void) {
    return usart_receive(USART1, USART1_IRQ);
}

bool board_can_receive(void) {
    return usart_can_receive(USART1);
}

void board_send(uint8_t byte) {
    usart_send(USART1, byte);
}
