/* What Unicorn leaves out of a CPU: coming out of reset, and entering a fault's handler. */
#ifndef BOARDS_EMULATORS_UNICORN_CPU_H
#define BOARDS_EMULATORS_UNICORN_CPU_H

#include "boards/emulators/unicorn/chip.h"
#include <unicorn/unicorn.h>

#define CPU_REGISTERS 15 /* both CPUs have so many, besides the program counter */

struct cpu {
    uc_arch architecture;
    uc_mode mode;
    int model;
    int registers[CPU_REGISTERS];

    /* Each gives the address at which to go on. */
    uint32_t (*reset)(uc_engine *engine, const struct chip *chip);
    uint32_t (*wake)(uc_engine *engine);
    uint32_t (*fault)(uc_engine *engine, const struct chip *chip, uc_err error);

    /* In bytes, from its first 16 bits. */
    unsigned (*instruction_size)(uint16_t start);
};

extern const struct cpu cortex_m3, cortex_m4, qingke_v2;

/* The Cortex-M's own registers, for a chip whose UART has that interrupt. */
#define NVIC_ISER(irq) (0xE000E100U + (irq) / 32 * 4)
#define NVIC_ICPR(irq) (0xE000E280U + (irq) / 32 * 4)
#define SCB_AIRCR 0xE000ED0CU
/* clang-format off */
#define CORTEX_M_REGISTERS(irq) \
    {"NVIC_ISER", NVIC_ISER(irq), 0}, {"NVIC_ICPR", NVIC_ICPR(irq), 0}, {"SCB_AIRCR", SCB_AIRCR, 0}
/* clang-format on */

/* False if the register is not the CPU's. */
bool cortex_m_write(unsigned irq, uint32_t address, uint32_t value);

static inline uint32_t cpu_register(uc_engine *engine, int name) {
    uint32_t value = 0;
    uc_reg_read(engine, name, &value);
    return value;
}

static inline void set_cpu_register(uc_engine *engine, int name, uint32_t value) {
    uc_reg_write(engine, name, &value);
}

#endif
