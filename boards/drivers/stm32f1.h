/* The clock and pins of the STM32F1, which WCH's CH32 copies. Names are those of ST's reference
 * manual. Values were checked against libopencm3's stm32/f1 and WCH's register description. */
#ifndef BOARDS_DRIVERS_STM32F1_H
#define BOARDS_DRIVERS_STM32F1_H

#include "boards/cpu/registers.h"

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
#define RCC_CFGR_PPRE1_DIV2 (4 << 8)
#define RCC_CFGR_PLLSRC_HSE BIT(16)
#define RCC_CFGR_PLLMUL(factor) (((factor)-2) << 18)
#define RCC_APB2ENR 0x40021018
#define RCC_APB2ENR_IOPAEN BIT(2)
#define RCC_APB2ENR_IOPCEN BIT(4)
#define RCC_APB2ENR_IOPDEN BIT(5)
#define RCC_APB2ENR_USART1EN BIT(14)

#define FLASH_ACR 0x40022000
#define FLASH_ACR_LATENCY 0x7

#define GPIOA 0x40010800
#define GPIOC 0x40011000
#define GPIOD 0x40011400
#define GPIO_CR(pin) ((pin) / 8 * 4)
#define GPIO_BSRR 0x10
#define GPIO_OUTPUT 0x2U              /* push-pull, at up to 2 MHz */
#define GPIO_ALTERNATE_PUSH_PULL 0xAU /* likewise */
#define GPIO_INPUT_PULLED 0x8U        /* towards the pin's output bit */

#define USART1 0x40013800

static inline bool start_crystal(void) {
    set_bits(RCC_CR, RCC_CR_HSEON);
    return await_bits(RCC_CR, RCC_CR_HSERDY);
}

/* `configuration` is RCC_CFGR's. On failure the chip runs on its internal oscillator, undivided. */
static inline bool start_pll(uint32_t configuration) {
    write_register(RCC_CFGR, configuration);
    set_bits(RCC_CR, RCC_CR_PLLON);
    if (await_bits(RCC_CR, RCC_CR_PLLRDY)) {
        write_field(RCC_CFGR, RCC_CFGR_SW, RCC_CFGR_SW_PLL);
        if (await_field(RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_PLL)) {
            return true;
        }
    }
    write_field(RCC_CFGR, RCC_CFGR_SW, 0);
    return false;
}

static inline void open_gates(uint32_t gates) {
    set_bits(RCC_APB2ENR, gates);
    read_register(RCC_APB2ENR); /* a gate takes a few cycles to open */
}

static inline void gpio_write(uintptr_t port, uint32_t pin, bool high) {
    write_register(port + GPIO_BSRR, BIT(high ? pin : pin + 16));
}

static inline void gpio_set_mode(uintptr_t port, uint32_t pin, uint32_t mode) {
    write_field(port + GPIO_CR(pin), 0xFU << pin % 8 * 4, mode << pin % 8 * 4);
}

static inline void give_pins_to_usart(uintptr_t port, uint32_t tx_pin, uint32_t rx_pin) {
    gpio_write(port, rx_pin, true);
    gpio_set_mode(port, rx_pin, GPIO_INPUT_PULLED);
    gpio_set_mode(port, tx_pin, GPIO_ALTERNATE_PUSH_PULL);
}

#endif
