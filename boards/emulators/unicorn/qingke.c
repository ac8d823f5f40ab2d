/* WCH's QingKe V2, an RV32EC. Unicorn's CPU also multiplies and has 16 more registers, so the tests
 * look through the firmware for those. */
#include "boards/emulators/unicorn/cpu.h"

#define MTVEC_MODE 0x3
#define MTVEC_TABLE_OF_JUMPS 0x1
#define MTVEC_ALIGNMENT 1024
#define EXCEPTION_ENTRY (3 * 4)

enum cause {
    FETCH_FAULT = 1,
    ILLEGAL_INSTRUCTION = 2,
    LOAD_FAULT = 5,
    STORE_FAULT = 7
};

static uint32_t reset(uc_engine *engine, const struct chip *chip) {
    (void)engine;
    return chip->flash.address;
}

static uint32_t wake(uc_engine *engine) {
    return cpu_register(engine, UC_RISCV_REG_PC);
}

static enum cause cause_of(uc_err error) {
    return error == UC_ERR_READ_UNMAPPED                                  ? LOAD_FAULT
           : error == UC_ERR_WRITE_UNMAPPED || error == UC_ERR_WRITE_PROT ? STORE_FAULT
           : error == UC_ERR_FETCH_UNMAPPED || error == UC_ERR_FETCH_PROT ? FETCH_FAULT
                                                                          : ILLEGAL_INSTRUCTION;
}

static uint32_t fault(uc_engine *engine, const struct chip *chip, uc_err error) {
    (void)chip;
    uint32_t mtvec = cpu_register(engine, UC_RISCV_REG_MTVEC);
    insist(mtvec % MTVEC_ALIGNMENT == MTVEC_TABLE_OF_JUMPS,
           "faults, and mtvec names no table of jumps at a multiple of 1 KiB");
    uint32_t address = cpu_register(engine, UC_RISCV_REG_PC);
    /* Unicorn has by then stepped over an illegal instruction, as if it had 4 bytes. */
    set_cpu_register(engine, UC_RISCV_REG_MEPC, error == UC_ERR_EXCEPTION ? address - 4 : address);
    set_cpu_register(engine, UC_RISCV_REG_MCAUSE, cause_of(error));
    return (mtvec & ~(uint32_t)MTVEC_MODE) + EXCEPTION_ENTRY;
}

static unsigned instruction_size(uint16_t start) {
    return field(start, 0, 2) == 3 ? 4 : 2;
}

const struct cpu qingke_v2 = {
    .architecture = UC_ARCH_RISCV,
    .mode = UC_MODE_RISCV32,
    .model = UC_CPU_RISCV32_SIFIVE_E31,
    .registers = {UC_RISCV_REG_X1, UC_RISCV_REG_X2, UC_RISCV_REG_X3, UC_RISCV_REG_X4,
                  UC_RISCV_REG_X5, UC_RISCV_REG_X6, UC_RISCV_REG_X7, UC_RISCV_REG_X8,
                  UC_RISCV_REG_X9, UC_RISCV_REG_X10, UC_RISCV_REG_X11, UC_RISCV_REG_X12,
                  UC_RISCV_REG_X13, UC_RISCV_REG_X14, UC_RISCV_REG_X15},
    .reset = reset,
    .wake = wake,
    .fault = fault,
    .instruction_size = instruction_size,
};
