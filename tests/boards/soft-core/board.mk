# The least that a port can be: a UART that is polled, at a rate that the hardware has fixed.
CHIP := a soft core
CPU := rv32imac
LIBRARY := picolibc
CLOCK := 50000000

SETS := spheres
OPTIMISE := -Os

FLASH_ADDRESS := 0x20010000
FLASH_SIZE := 0x20000
RAM_ADDRESS := 0x80000000
RAM_SIZE := 16384
RAM_BUDGET := 2048

BAUD := 115200

EMULATOR := qemu-system-riscv32 -M sifive_e,revb=true $(QEMU_OPTIONS)
