/* Where the RP2350 differs from the RP2040. */
#ifndef BOARDS_DRIVERS_RP2_RP2350_H
#define BOARDS_DRIVERS_RP2_RP2350_H

#define SYSINFO 0x40000000U
#define CLOCKS 0x40010000U
#define PSM 0x40018000U
#define RESETS 0x40020000U
#define IO_BANK0 0x40028000U
#define PADS_BANK0 0x40038000U
#define XOSC 0x40048000U
#define PLL_SYS 0x40050000U
#define PLL_USB 0x40058000U
#define UART0 0x40070000U
#define TIMER 0x400B0000U
#define WATCHDOG 0x400D8000U
#define TICKS 0x40108000U
#define OTP_DATA 0x40130000U

#define RESET_IO_BANK0 BIT(6)
#define RESET_PADS_BANK0 BIT(9)
#define RESET_PLL_SYS BIT(14)
#define RESET_PLL_USB BIT(15)
#define RESET_SYSINFO BIT(21)
#define RESET_TIMER BIT(23)
#define RESET_UART0 BIT(26)
#define RESET_USBCTRL BIT(28)

#define USBCTRL_IRQ 14
#define SIO_FIFO_IRQ 25
#define UART0_IRQ 33

#define CLK_USB (CLOCKS + 0x60)
#define CLK_DIV_ONE BIT(16)
#define PSM_ALL_BUT_OSCILLATORS 0x1FFFFF3U
#define SIO_GPIO_OE (SIO + 0x30)
#define TIMER_INTR (TIMER + 0x3C)
#define TIMER_INTE (TIMER + 0x40)

#define HAS_USB_ERRATA false

/* The timer and the watchdog count microseconds. */
static inline void start_ticks(uint32_t cycles) {
    write_register(TICKS + 0x1C, cycles); /* TIMER0_CYCLES */
    write_register(TICKS + 0x18, 1);      /* TIMER0_CTRL */
    write_register(TICKS + 0x34, cycles); /* WATCHDOG_CYCLES */
    write_register(TICKS + 0x30, 1);      /* WATCHDOG_CTRL */
}

/* The rows CHIPID0 to CHIPID3, two to a word. */
static inline uint32_t read_unique_id(uint8_t half) {
    return read_register(OTP_DATA + 4 - 4U * half);
}

#endif
