/* Stands in for the real header, so that a board's C file drives a model in test_registers.py. */
#include <stdint.h>

uint32_t (*read_register)(uintptr_t address);
void (*write_register)(uintptr_t address, uint32_t value);
void (*wait_for_interrupt)(void);
