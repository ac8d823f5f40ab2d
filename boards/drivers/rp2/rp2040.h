/* Where the RP2040 differs from the RP2350. */
#ifndef BOARDS_DRIVERS_RP2_RP2040_H
#define BOARDS_DRIVERS_RP2_RP2040_H

#define SYSINFO 0x40000000U
#define CLOCKS 0x40008000U
#define RESETS 0x4000C000U
#define PSM 0x40010000U
#define IO_BANK0 0x40014000U
#define PADS_BANK0 0x4001C000U
#define XOSC 0x40024000U
#define PLL_SYS 0x40028000U
#define PLL_USB 0x4002C000U
#define UART0 0x40034000U
#define TIMER 0x40054000U
#define WATCHDOG 0x40058000U

#define RESET_IO_BANK0 BIT(5)
#define RESET_PADS_BANK0 BIT(8)
#define RESET_PLL_SYS BIT(12)
#define RESET_PLL_USB BIT(13)
#define RESET_SYSINFO BIT(19)
#define RESET_TIMER BIT(21)
#define RESET_UART0 BIT(22)
#define RESET_USBCTRL BIT(24)

#define USBCTRL_IRQ 5
#define SIO_FIFO_IRQ 15 /* core 0's */
#define UART0_IRQ 20

#define CLK_USB (CLOCKS + 0x54)
#define CLK_DIV_ONE BIT(8)
#define PSM_ALL_BUT_OSCILLATORS 0x1FFFCU
#define SIO_GPIO_OE (SIO + 0x20)
#define TIMER_INTR (TIMER + 0x34)
#define TIMER_INTE (TIMER + 0x38)

#define HAS_USB_ERRATA true

/* The timer and the watchdog count microseconds. */
static inline void start_ticks(uint32_t cycles) {
    write_register(WATCHDOG + 0x2C, BIT(9) | cycles);
}

/* The chip has none. rp2040_boot.S leaves the flash's in SCRATCH2 and SCRATCH3. */
static inline uint32_t read_unique_id(uint8_t half) {
    return read_register(WATCHDOG + 0x14 + 4U * half);
}

#endif
