/* An STM32 that sleeps until USART1 has a byte. */
#ifndef BOARDS_DRIVERS_STM32_H
#define BOARDS_DRIVERS_STM32_H

#include "boards/cpu/cortex_m.h"
#include "boards/cpu/start.h"
#include "boards/drivers/stm32_usart.h"

#define USART1_IRQ 37

#define DBGMCU_CR 0xE0042004
#define DBGMCU_CR_DBG_SLEEP BIT(0)

static inline void line_start(uintptr_t usart1, uint32_t bus_hertz) {
    /* Without it, a probe cannot reach the sleeping chip to flash it again. */
    write_register(DBGMCU_CR, DBGMCU_CR_DBG_SLEEP);
    usart_start(usart1, divisor_for(bus_hertz, baud_setting));
    wake_on(USART1_IRQ);
}

static inline uint8_t line_receive(uintptr_t usart1) {
    sleep_until(USART1_IRQ, usart1 + USART_SR, USART_SR_ARRIVED);
    return usart_take(usart1);
}

#endif
