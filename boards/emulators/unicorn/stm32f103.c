/* The STM32F103C8 as a Blue Pill wires it, with an 8 MHz crystal. */
#include "boards/emulators/unicorn/cpu.h"
#include "boards/emulators/unicorn/stm32f1.h"

#define USART1_IRQ 37
#define DBGMCU_CR 0xE0042004

static const struct f1_pin tx = {'A', 9}, rx = {'A', 10}, led = {'C', 13};

static const struct chip_register registers[] = {
    CORTEX_M_REGISTERS(USART1_IRQ), F1_REGISTERS,
    F1_PORT_REGISTERS('A', 9),      F1_PORT_REGISTERS('C', 13),
    {"RCC_CFGR", RCC_CFGR, 0},      {"FLASH_ACR", FLASH_ACR, 0x30},
    {"DBGMCU_CR", DBGMCU_CR, 0},    {0},
};

static double hertz(void) {
    uint32_t cfgr = *kept(RCC_CFGR);
    insist(!bit(cfgr, 7) && !bit(cfgr, 17), "divides a clock in a way that the model lacks");
    double source = bit(cfgr, 16) ? 8e6 : 4e6;
    return f1_runs_on_pll() ? source * (field(cfgr, 18, 4) + 2) : 8e6;
}

/* Of APB1 or APB2, by the place of its prescaler in RCC_CFGR. */
static double bus_hertz(unsigned lowest) {
    uint32_t prescaler = field(*kept(RCC_CFGR), lowest, 3);
    return prescaler < 4 ? hertz() : hertz() / (1 << (prescaler - 3));
}

static void write_register(uint32_t address, uint32_t value) {
    if (!cortex_m_write(USART1_IRQ, address, value)) {
        f1_write(address, value);
    }
    insist(hertz() <= 72e6 && bus_hertz(8) <= 36e6, "outruns the CPU or APB1");
    insist(hertz() <= 24e6 * (field(*kept(FLASH_ACR), 0, 3) + 1), "outruns the flash");
    f1_check_pins(tx, rx);
}

static struct readings measure(void) {
    return (struct readings){hertz(), f1_baud(bus_hertz(11)), f1_drives(led, false)};
}

static bool byte_wakes(void) {
    insist(bit(*kept(DBGMCU_CR), 0), "sleeps where a probe cannot reach it");
    return bit(*kept(USART_CR1), 5) && bit(*kept(NVIC_ISER(USART1_IRQ)), USART1_IRQ % 32);
}

const struct chip stm32f103 = {
    .name = "stm32f103",
    .cpu = &cortex_m3,
    .flash = {0x08000000, 0x10000},
    .ram = {0x20000000, 0x5000},
    .registers = registers,
    .read = f1_read,
    .write = write_register,
    .measure = measure,
    .holds_byte = f1_holds_byte,
    .receive = f1_receive,
    .byte_wakes = byte_wakes,
};
