CHIP := ATmega328P
CPU := avr5
MCU := atmega328p
LIBRARY := avr-libc
CLOCK := 16000000
WAKE_VECTOR := USART_RX_vect_num

SETS := classic flake balls spheres models meshes glass landscape weekend caustic lathes patches \
    materials
FEATURES_flake += CULLING
OPTIMISE := -Os -mstrict-X -fno-caller-saves

# The last 512 bytes of the 32 KiB hold the bootloader.
FLASH_ADDRESS := 0
FLASH_SIZE := 32256
RAM_ADDRESS := 0x100
RAM_SIZE := 2048
RAM_BUDGET := 2048

# Each rate with its value of UBRR0, at double speed: CLOCK / 8 / rate - 1. For 57600 it is
# that of the USB chip, which makes 58824.
BAUD := 115200
BAUDS := 9600:207 19200:103 38400:51 57600:33 115200:16 500000:3 1000000:1
# Not a clone's CH340, which is in 3D printers too.
USB_IDS := 2341:0001 2341:0043 2341:0062 2341:006a 2341:0243 2a03:0043

EMULATOR = $(SIMAVR) {hex}
EMULATOR_PROGRAM := $(OUT)/rayquilt-simavr
FLASHER := avrdude -p$(MCU) -carduino -P{port} -b115200 -D -Uflash:w:{hex}:i
FLASHER_PACKAGE := avrdude
