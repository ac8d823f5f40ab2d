CHIP := STM32F100RB
CPU := cortex-m3
LIBRARY := newlib
CLOCK := 24000000

SETS := full everything
OPTIMISE := -O3

FLASH_ADDRESS := 0x08000000
FLASH_SIZE := 0x20000
RAM_ADDRESS := 0x20000000
RAM_SIZE := 8192
RAM_BUDGET := 2048

# The divisor must be 16 or more, on the 8 MHz reset clock too.
BAUD := 115200
BAUDS := 9600 19200 38400 57600 115200 230400 460800 500000

EMULATOR := qemu-system-arm -M stm32vldiscovery $(QEMU_OPTIONS)
EMULATOR_PACKAGE := qemu-system-arm

STM32_DEVICE_ID := 420
include boards/flashers/st-link.mk
