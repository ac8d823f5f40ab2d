CHIP := STM32F103C8
CPU := cortex-m3
LIBRARY := picolibc
CLOCK := 72000000

SETS := full everything
OPTIMISE := -O2
# It needs the flash for its scenes.
OPTIMISE_everything := -Os

FLASH_ADDRESS := 0x08000000
FLASH_SIZE := 0x10000
RAM_ADDRESS := 0x20000000
RAM_SIZE := 20480
RAM_BUDGET := 2048

# The divisor must be 16 or more, so the last two need the crystal.
BAUD := 115200
BAUDS := 9600 19200 38400 57600 115200 230400 460800 500000 921600 1000000

EMULATOR := $(UNICORN) --chip stm32f103 --bin {bin}
EMULATOR_PROGRAM := $(OUT)/rayquilt-unicorn

STM32_DEVICE_ID := 410
include boards/flashers/st-link.mk
