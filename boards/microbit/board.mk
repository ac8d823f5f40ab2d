CHIP := nRF51822
CPU := cortex-m0
LIBRARY := picolibc
CLOCK := 16000000

SETS := full everything
OPTIMISE := -O2

FLASH_ADDRESS := 0
FLASH_SIZE := 0x40000
RAM_ADDRESS := 0x20000000
RAM_SIZE := 16384
RAM_BUDGET := 2048

# Each rate with its value of the BAUDRATE register. The interface chip divides 1.5 MHz by a whole
# number, which comes near no other high rate.
BAUD := 115200
BAUDS := 9600:0x00275000 19200:0x004EA000 38400:0x009D5000 57600:0x00EBF000 115200:0x01D7E000 \
    500000:0x08000000
# Every board with DAPLink has these ids, and its serial number starts with its kind.
USB_IDS := 0d28:0204:9900 0d28:0204:9901
UNIVERSAL_HEX_ID := 0x9900
DRIVE := hex

QEMU_RAM = $(RAM_SIZE)
EMULATOR = qemu-system-arm -M microbit -global nrf51-soc.sram-size=$(QEMU_RAM) $(QEMU_OPTIONS)
EMULATOR_PACKAGE := qemu-system-arm
FLASHER := openocd -c 'adapter serial {serial}' -f interface/cmsis-dap.cfg -f target/nrf51.cfg \
    -c 'program {hex} verify reset exit'
FLASHER_PACKAGE := openocd
