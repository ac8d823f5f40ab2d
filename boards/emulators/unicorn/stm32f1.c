#include "boards/emulators/unicorn/stm32f1.h"

#include "boards/emulators/host.h"

enum bit_number {
    CR_HSEON = 16,
    CR_HSERDY = 17,
    CR_PLLON = 24,
    CR_PLLRDY = 25,
    CFGR_PLLSRC = 16,
    SR_RXNE = 5,
    CR1_RE = 2,
    CR1_TE = 3,
    CR1_PCE = 10,
    CR1_M = 12,
    CR1_UE = 13
};

#define CFGR_SW_PLL 2
#define CFGR_SWS 0xCU
#define CFGR_PLL_SETTINGS 0x3F0000U
#define APB2 0x40010000U
#define PERIPHERAL_BYTES 0x400
#define FEWEST_CYCLES_A_BIT 16

/* Clocks. They are ready as soon as they are on, unless they are broken. */

static bool crystal_runs(void) {
    return bit(*kept(RCC_CR), CR_HSEON) && broken_clock != BROKEN_CRYSTAL;
}

static bool pll_runs(void) {
    return bit(*kept(RCC_CR), CR_PLLON) && broken_clock != BROKEN_PLL &&
           (!bit(*kept(RCC_CFGR), CFGR_PLLSRC) || crystal_runs());
}

bool f1_runs_on_pll(void) {
    return field(*kept(RCC_CFGR), 0, 2) == CFGR_SW_PLL && pll_runs();
}

/* The bits of RCC_APB2ENR are in the order of the peripherals' addresses. */
static void check_gate(uint32_t address) {
    uint32_t place = (address - APB2) / PERIPHERAL_BYTES;
    insist(place >= 32 || bit(*kept(RCC_APB2ENR), place), "uses a peripheral that has no clock");
}

/* Pins */

/* Two bits of speed, which are 0 for an input, and above them two of configuration. */
static uint32_t mode_of(struct f1_pin pin) {
    return field(*kept(GPIO_CR(pin.port, pin.number)), pin.number % 8U * 4, 4);
}

static bool is_output(struct f1_pin pin) {
    return field(mode_of(pin), 0, 2) != 0;
}

bool f1_drives(struct f1_pin pin, bool high) {
    return is_output(pin) && mode_of(pin) >> 2 == 0 &&
           bit(*kept(GPIO_ODR(pin.port)), pin.number) == high;
}

void f1_check_pins(struct f1_pin tx, struct f1_pin rx) {
    if (bit(*kept(USART_CR1), CR1_UE)) {
        insist(is_output(tx) && mode_of(tx) >> 2 == 2, "does not give the TX pin to the USART");
        insist(!is_output(rx) && mode_of(rx) >> 2 == 2 && bit(*kept(GPIO_ODR(rx.port)), rx.number),
               "does not make the RX pin an input that is pulled up");
    }
}

/* The USART */

static void check_usart(enum bit_number direction) {
    uint32_t control = *kept(USART_CR1);
    insist(bit(control, CR1_UE) && bit(control, direction), "uses the USART without enabling it");
    insist(!bit(control, CR1_M) && !bit(control, CR1_PCE), "does not use 8 bits with no parity");
    insist(*kept(USART_BRR) >= FEWEST_CYCLES_A_BIT && *kept(USART_BRR) <= UINT16_MAX,
           "asks for a rate that the USART cannot make");
}

double f1_baud(double bus_hertz) {
    return *kept(USART_BRR) ? bus_hertz / *kept(USART_BRR) : 0;
}

bool f1_holds_byte(void) {
    return bit(*kept(USART_SR), SR_RXNE);
}

void f1_receive(uint8_t byte) {
    check_usart(CR1_RE);
    *kept(USART_DR) = byte;
    *kept(USART_SR) |= 1U << SR_RXNE;
}

/* Registers */

uint32_t f1_read(uint32_t address) {
    check_gate(address);
    if (address == RCC_CR) {
        return *kept(RCC_CR) | (uint32_t)(crystal_runs() << CR_HSERDY | pll_runs() << CR_PLLRDY);
    }
    if (address == RCC_CFGR) {
        return *kept(RCC_CFGR) | (f1_runs_on_pll() ? CFGR_SW_PLL << 2 : 0);
    }
    if (address == USART_SR) {
        listen_to_host();
    } else if (address == USART_DR) {
        *kept(USART_SR) &= ~(1U << SR_RXNE);
    }
    return *kept(address);
}

void f1_write(uint32_t address, uint32_t value) {
    check_gate(address);
    uint32_t port = 'A' + (address - GPIO('A')) / PERIPHERAL_BYTES;
    if (address == RCC_CR) {
        *kept(RCC_CR) = value & ~(1U << CR_HSERDY | 1U << CR_PLLRDY);
    } else if (address == RCC_CFGR) {
        insist(!bit(*kept(RCC_CR), CR_PLLON) || !((*kept(RCC_CFGR) ^ value) & CFGR_PLL_SETTINGS),
               "tunes the PLL while it is on");
        *kept(RCC_CFGR) = value & ~CFGR_SWS;
    } else if (address == USART_DR) {
        check_usart(CR1_TE);
        host_send((uint8_t)value);
    } else if (port <= 'D' && address == GPIO_BSRR(port)) {
        *kept(GPIO_ODR(port)) = (*kept(GPIO_ODR(port)) & ~(value >> 16)) | field(value, 0, 16);
    } else {
        *kept(address) = value;
    }
}
