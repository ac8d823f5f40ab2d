/* Netduino Plus 2: an STM32F405 with a 25 MHz crystal, and USART1 on PB6 (TX) and PB7 (RX). Names
 * are those of the reference manual. Values were checked against libopencm3's stm32/f4, and crystal
 * and pins against MicroPython's port to this board. */
#include "boards/drivers/stm32.h"

#define RCC_CR 0x40023800
#define RCC_CR_HSEON BIT(16)
#define RCC_CR_HSERDY BIT(17)
#define RCC_CR_PLLON BIT(24)
#define RCC_CR_PLLRDY BIT(25)
#define RCC_PLLCFGR 0x40023804
#define RCC_PLLCFGR_FIELDS 0x0F437FFF
#define RCC_PLLCFGR_MNPQ(m, n, p, q) ((m) | (n) << 6 | ((p) / 2 - 1) << 16 | (q) << 24)
#define RCC_PLLCFGR_PLLSRC_HSE BIT(22)
#define RCC_CFGR 0x40023808
#define RCC_CFGR_SW 0x3
#define RCC_CFGR_SW_PLL 0x2
#define RCC_CFGR_SWS 0xC
#define RCC_CFGR_SWS_PLL 0x8
#define RCC_CFGR_PPRE1_DIV4 (5 << 10)
#define RCC_CFGR_PPRE2_DIV2 (4 << 13)
#define RCC_AHB1ENR 0x40023830
#define RCC_AHB1ENR_GPIOAEN BIT(0)
#define RCC_AHB1ENR_GPIOBEN BIT(1)
#define RCC_APB2ENR 0x40023844
#define RCC_APB2ENR_USART1EN BIT(4)

#define FLASH_ACR 0x40023C00
#define FLASH_ACR_LATENCY 0x7
#define FLASH_ACR_PRFTEN BIT(8)
#define FLASH_ACR_ICEN BIT(9)
#define FLASH_ACR_DCEN BIT(10)
#define WAIT_STATES 5 /* for 168 MHz at 3.3 V */

#define GPIOA_MODER 0x40020000
#define GPIO_MODER_OUTPUT 1U
#define GPIOA_BSRR 0x40020018
#define GPIOB_MODER 0x40020400
#define GPIO_MODER_ALTERNATE 2U
#define GPIOB_PUPDR 0x4002040C
#define GPIO_PUPDR_UP 1U
#define GPIOB_AFRL 0x40020420
#define GPIO_AF_USART1 7U

#define USART1 0x40011000
/* USART1's other pins, PA9 and PA10, reach no header on this board. */
#define TX_PIN 6
#define RX_PIN 7
#define LED_PIN 10 /* of port A: the blue one */

/* Of APB2, which clocks USART1. */
#define RESET_HERTZ 16000000
#define RATED_HERTZ 84000000

/* 25 MHz / 25 * 336 / 2 is 168 MHz, of which the buses may take a quarter and a half. */
static bool start_pll(void) {
    set_bits(RCC_CR, RCC_CR_HSEON);
    if (!await_bits(RCC_CR, RCC_CR_HSERDY)) {
        return false;
    }
    write_field(RCC_PLLCFGR, RCC_PLLCFGR_FIELDS,
                RCC_PLLCFGR_PLLSRC_HSE | RCC_PLLCFGR_MNPQ(25, 336, 2, 7));
    set_bits(RCC_CR, RCC_CR_PLLON);
    write_register(FLASH_ACR, WAIT_STATES | FLASH_ACR_PRFTEN | FLASH_ACR_ICEN | FLASH_ACR_DCEN);
    if (!await_bits(RCC_CR, RCC_CR_PLLRDY) ||
        !await_field(FLASH_ACR, FLASH_ACR_LATENCY, WAIT_STATES)) {
        return false;
    }
    write_register(RCC_CFGR, RCC_CFGR_PPRE1_DIV4 | RCC_CFGR_PPRE2_DIV2);
    write_field(RCC_CFGR, RCC_CFGR_SW, RCC_CFGR_SW_PLL);
    return await_field(RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_PLL);
}

static void give_pin_to_usart(uint32_t pin) {
    write_field(GPIOB_AFRL, 0xFU << pin * 4, GPIO_AF_USART1 << pin * 4);
    write_field(GPIOB_PUPDR, 3U << pin * 2, GPIO_PUPDR_UP << pin * 2);
    write_field(GPIOB_MODER, 3U << pin * 2, GPIO_MODER_ALTERNATE << pin * 2);
}

void board_start(void) {
    uint32_t hertz = RATED_HERTZ;
    if (!start_pll()) {
        write_register(RCC_CFGR, 0);
        hertz = RESET_HERTZ;
    }
    set_bits(RCC_AHB1ENR, RCC_AHB1ENR_GPIOAEN | RCC_AHB1ENR_GPIOBEN);
    set_bits(RCC_APB2ENR, RCC_APB2ENR_USART1EN);
    read_register(RCC_APB2ENR); /* a gate takes a few cycles to open */
    write_field(GPIOA_MODER, 3U << LED_PIN * 2, GPIO_MODER_OUTPUT << LED_PIN * 2);
    give_pin_to_usart(TX_PIN);
    give_pin_to_usart(RX_PIN);
    line_start(USART1, hertz);
}

uint8_t board_receive(void) {
    write_register(GPIOA_BSRR, BIT(LED_PIN));
    uint8_t byte = line_receive(USART1);
    write_register(GPIOA_BSRR, BIT(16 + LED_PIN));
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
