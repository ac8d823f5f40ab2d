/* A bare CH32V003, from WCH's register description. */
#include "boards/emulators/unicorn/cpu.h"
#include "boards/emulators/unicorn/stm32f1.h"

#define CFG0_PLL_TRIM 0x1FFFF7D4
#define PFIC_CFGR 0xE000E048
#define SYSTEM_RESET_REQUEST 0xBEEF0080

static const struct f1_pin tx = {'D', 5}, rx = {'D', 6};

static const struct chip_register registers[] = {
    F1_REGISTERS,
    F1_PORT_REGISTERS('D', 5),
    {"RCC_CFGR0", RCC_CFGR, 0x20},
    {"FLASH_ACTLR", FLASH_ACR, 0},
    {"the oscillator's trim", CFG0_PLL_TRIM, 0xFFFFFF11},
    {"PFIC_CFGR", PFIC_CFGR, 0},
    {0},
};

static double system_hertz(void) {
    insist(!bit(*kept(RCC_CFGR), 16), "feeds the PLL from a crystal, of which there is none");
    return f1_runs_on_pll() ? 48e6 : 24e6;
}

/* Of the CPU and the buses. */
static double hertz(void) {
    uint32_t prescaler = field(*kept(RCC_CFGR), 4, 4);
    return system_hertz() / (prescaler < 8 ? prescaler + 1 : 1U << (prescaler - 7));
}

static void write_register(uint32_t address, uint32_t value) {
    if (address == PFIC_CFGR && value == SYSTEM_RESET_REQUEST) {
        restart_chip();
    }
    f1_write(address, value);
    insist(system_hertz() <= 24e6 * (field(*kept(FLASH_ACR), 0, 2) + 1), "outruns the flash");
    f1_check_pins(tx, rx);
}

static struct readings measure(void) {
    return (struct readings){.hertz = hertz(), .baud = f1_baud(hertz())};
}

/* Unlike the standard's, this CPU's `wfi` ends only for an interrupt that is taken. */
static bool byte_wakes(void) {
    return false;
}

const struct chip ch32v003 = {
    .name = "ch32v003",
    .cpu = &qingke_v2,
    .flash = {0, 0x4000},
    .ram = {0x20000000, 0x800},
    .factory_data = {0x1FFFF000, 0x1000},
    .registers = registers,
    .read = f1_read,
    .write = write_register,
    .measure = measure,
    .holds_byte = f1_holds_byte,
    .receive = f1_receive,
    .byte_wakes = byte_wakes,
};
