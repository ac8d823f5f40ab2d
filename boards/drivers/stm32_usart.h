/* The USART that the STM32F1 and F4 share, and that WCH's CH32 copies. Names are those of ST's
 * reference manuals. Values were checked against libopencm3's stm32/common/usart_common_f124.h and
 * WCH's register description. */
#ifndef BOARDS_DRIVERS_STM32_USART_H
#define BOARDS_DRIVERS_STM32_USART_H

#include "boards/cpu/registers.h"

#define USART_SR 0x00
#define USART_SR_ORE BIT(3)
#define USART_SR_RXNE BIT(5)
#define USART_SR_TXE BIT(7)
#define USART_DR 0x04
#define USART_BRR 0x08
#define USART_CR1 0x0C
#define USART_CR1_RE BIT(2)
#define USART_CR1_TE BIT(3)
#define USART_CR1_RXNEIE BIT(5)
#define USART_CR1_UE BIT(13)

/* An overrun can stand without a byte, and would then keep the CPU awake. */
#define USART_SR_ARRIVED (USART_SR_RXNE | USART_SR_ORE)

static inline void usart_start(uintptr_t usart, uint32_t cycles_a_bit) {
    write_register(usart + USART_BRR, cycles_a_bit);
    write_register(usart + USART_CR1,
                   USART_CR1_UE | USART_CR1_TE | USART_CR1_RE | USART_CR1_RXNEIE);
}

static inline bool usart_can_receive(uintptr_t usart) {
    return (read_register(usart + USART_SR) & USART_SR_ARRIVED) != 0;
}

/* After a look at SR, this also clears overrun, framing and noise errors. */
static inline uint8_t usart_take(uintptr_t usart) {
    return (uint8_t)read_register(usart + USART_DR);
}

static inline bool usart_can_send(uintptr_t usart) {
    return (read_register(usart + USART_SR) & USART_SR_TXE) != 0;
}

static inline void usart_send(uintptr_t usart, uint8_t byte) {
    while (!usart_can_send(usart)) {
    }
    write_register(usart + USART_DR, byte);
}

#endif
