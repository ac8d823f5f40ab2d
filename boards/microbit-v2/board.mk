CHIP := nRF52833
CPU := cortex-m4
LIBRARY := picolibc
CLOCK := 64000000

SETS := full everything
OPTIMISE := -O2

FLASH_ADDRESS := 0
FLASH_SIZE := 0x80000
RAM_ADDRESS := 0x20000000
RAM_SIZE := 131072
RAM_BUDGET := 2048

# Each rate with its value of the BAUDRATE register. Both kinds of interface chip can make them.
BAUD := 115200
BAUDS := 9600:0x00275000 19200:0x004EA000 38400:0x009D5000 57600:0x00EBF000 115200:0x01D7E000 \
    230400:0x03AFB000 1000000:0x10000000
# Every board with DAPLink has these ids, and its serial number starts with its kind.
USB_IDS := $(addprefix 0d28:0204:,9903 9904 9905 9906)
UNIVERSAL_HEX_ID := 0x9903
DRIVE := hex

EMULATOR := $(UNICORN) --chip nrf52833 --hex {hex}
EMULATOR_PROGRAM := $(OUT)/rayquilt-unicorn
FLASHER := openocd -c 'adapter serial {serial}' -f interface/cmsis-dap.cfg -f target/nrf52.cfg \
    -c 'program {hex} verify reset exit'
FLASHER_PACKAGE := openocd
