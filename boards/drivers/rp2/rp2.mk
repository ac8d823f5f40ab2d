# What boards with an RP2040 or an RP2350 share. MODEL is the chip's name in lower case.

LIBRARY := picolibc
SOURCE := $(wildcard boards/drivers/rp2/*.c boards/drivers/usb/*.c) \
    boards/drivers/rp2/second_core.S boards/drivers/rp2/$(MODEL)_boot.S
PROGRAM := $(filter-out firmware/main.c,$(PROGRAM)) firmware/dual_core/main.c
USB_PRODUCT := rayquilt $(BOARD)
DRIVE := uf2
DEFINES += CLOCK=$(CLOCK) RQ_PULSE=firmware_pulse \
    $(join USB_VENDOR_ID=0x USB_PRODUCT_ID=0x,$(subst :, ,$(USB_IDS)))

SETS := full everything
OPTIMISE := -O2

FLASH_ADDRESS := 0x10000000
RAM_ADDRESS := 0x20000000
RAM_BUDGET := 2048

BAUD := 115200
BAUDS := 9600 19200 38400 57600 115200 230400 460800 500000 921600 1000000

EMULATOR := node {folder}/rp2/main.js --chip $(MODEL) {uf2}
EMULATOR_PACKAGE := nodejs npm
