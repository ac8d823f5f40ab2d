/* The clock control, ports and USART of the STM32F1, which the CH32V003 copies. */
#ifndef BOARDS_EMULATORS_UNICORN_STM32F1_H
#define BOARDS_EMULATORS_UNICORN_STM32F1_H

#include "boards/emulators/unicorn/chip.h"

#define RCC_CR 0x40021000
#define RCC_CFGR 0x40021004
#define RCC_APB2ENR 0x40021018
#define FLASH_ACR 0x40022000
#define USART_SR 0x40013800
#define USART_DR 0x40013804
#define USART_BRR 0x40013808
#define USART_CR1 0x4001380C

#define GPIO(letter) (0x40010800U + ((letter) - 'A') * 0x400U)
#define GPIO_CR(letter, pin) (GPIO(letter) + (pin) / 8 * 4)
#define GPIO_ODR(letter) (GPIO(letter) + 0xC)
#define GPIO_BSRR(letter) (GPIO(letter) + 0x10)

/* clang-format off */
#define F1_REGISTERS \
    {"RCC_CR", RCC_CR, 0x83}, {"RCC_APB2ENR", RCC_APB2ENR, 0}, \
    {"USART_SR", USART_SR, 0xC0}, {"USART_DR", USART_DR, 0}, \
    {"USART_BRR", USART_BRR, 0}, {"USART_CR1", USART_CR1, 0}
#define F1_PORT_REGISTERS(letter, pin) \
    {"GPIO_CR", GPIO_CR(letter, pin), 0x44444444}, {"GPIO_ODR", GPIO_ODR(letter), 0}, \
    {"GPIO_BSRR", GPIO_BSRR(letter), 0}
/* clang-format on */

struct f1_pin {
    uint8_t port; /* its letter */
    uint8_t number;
};

uint32_t f1_read(uint32_t address);
void f1_write(uint32_t address, uint32_t value);
bool f1_holds_byte(void);
void f1_receive(uint8_t byte);

bool f1_runs_on_pll(void);
bool f1_drives(struct f1_pin pin, bool high);
double f1_baud(double bus_hertz);

/* Once the USART is on, the chip's TX and RX pins must be set up for it. */
void f1_check_pins(struct f1_pin tx, struct f1_pin rx);

#endif
