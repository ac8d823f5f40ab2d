CHIP := FE310-G002
CPU := rv32imac
LIBRARY := picolibc
CLOCK := 320000000

SETS := full everything
OPTIMISE := -O2

# The first 64 KiB of the 4 MiB hold the bootloader.
FLASH_ADDRESS := 0x20010000
FLASH_SIZE := 0x3F0000
RAM_ADDRESS := 0x80000000
RAM_SIZE := 16384
RAM_BUDGET := 2048

BAUD := 115200
BAUDS := 9600 19200 38400 57600 115200 230400 460800 500000 1000000
# Other makers' boards have a J-Link with these ids too, but with other serial numbers.
USB_IDS := 1366:1051:000979 1366:1061:000979
DRIVE := hex

EMULATOR := qemu-system-riscv32 -M sifive_e,revb=true $(QEMU_OPTIONS)
EMULATOR_PACKAGE := qemu-system-misc
FLASHER := openocd -c 'adapter serial {serial}' -f board/sifive-hifive1-revb.cfg \
    -c 'program {hex} verify reset exit'
FLASHER_PACKAGE := openocd
