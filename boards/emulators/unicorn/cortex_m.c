/* A Cortex-M with its interrupts masked, so that every fault is a hard fault. */
#include "boards/emulators/unicorn/cpu.h"

#define THUMB 1U
#define FRAME_BYTES 32
#define STACKED_PC 24
#define SYSTEM_RESET_REQUEST 0x05FA0004

enum vector {
    INITIAL_STACK = 0,
    RESET = 1,
    HARD_FAULT = 3
};

static uint32_t vector(uc_engine *engine, const struct chip *chip, enum vector number) {
    uint32_t word = 0;
    uc_mem_read(engine, chip->flash.address + number * sizeof word, &word, sizeof word);
    insist(number == INITIAL_STACK || (word & THUMB), "has a vector without the Thumb bit");
    return word;
}

static uint32_t reset(uc_engine *engine, const struct chip *chip) {
    set_cpu_register(engine, UC_ARM_REG_SP, vector(engine, chip, INITIAL_STACK));
    return vector(engine, chip, RESET);
}

static uint32_t wake(uc_engine *engine) {
    return cpu_register(engine, UC_ARM_REG_PC) | THUMB;
}

/* Of the frame, only the address is written: no handler returns. */
static uint32_t fault(uc_engine *engine, const struct chip *chip, uc_err error) {
    (void)error;
    insist(cpu_register(engine, UC_ARM_REG_IPSR) != HARD_FAULT, "locks up in its fault handler");
    uint32_t address = cpu_register(engine, UC_ARM_REG_PC);
    uint32_t frame = cpu_register(engine, UC_ARM_REG_SP) - FRAME_BYTES;
    uc_mem_write(engine, frame + STACKED_PC, &address, sizeof address);
    set_cpu_register(engine, UC_ARM_REG_SP, frame);
    set_cpu_register(engine, UC_ARM_REG_IPSR, HARD_FAULT);
    return vector(engine, chip, HARD_FAULT);
}

static unsigned instruction_size(uint16_t start) {
    return start >= 0xE800 ? 4 : 2;
}

bool cortex_m_write(unsigned irq, uint32_t address, uint32_t value) {
    if (address == NVIC_ISER(irq)) {
        *kept(address) |= value;
    } else if (address == SCB_AIRCR) {
        insist(value == SYSTEM_RESET_REQUEST, "writes AIRCR other than to restart");
        restart_chip();
    } else {
        return address == NVIC_ICPR(irq);
    }
    return true;
}

#define CORTEX_M(unicorns_name)                                                                    \
    {                                                                                              \
        .architecture = UC_ARCH_ARM, .mode = UC_MODE_THUMB | UC_MODE_MCLASS,                       \
        .model = (unicorns_name), .registers = {UC_ARM_REG_R0,  UC_ARM_REG_R1,  UC_ARM_REG_R2,     \
                                                UC_ARM_REG_R3,  UC_ARM_REG_R4,  UC_ARM_REG_R5,     \
                                                UC_ARM_REG_R6,  UC_ARM_REG_R7,  UC_ARM_REG_R8,     \
                                                UC_ARM_REG_R9,  UC_ARM_REG_R10, UC_ARM_REG_R11,    \
                                                UC_ARM_REG_R12, UC_ARM_REG_SP,  UC_ARM_REG_LR},    \
        .reset = reset, .wake = wake, .fault = fault, .instruction_size = instruction_size         \
    }

const struct cpu cortex_m3 = CORTEX_M(UC_CPU_ARM_CORTEX_M3);
const struct cpu cortex_m4 = CORTEX_M(UC_CPU_ARM_CORTEX_M4);
