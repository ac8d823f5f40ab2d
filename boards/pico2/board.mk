CHIP := RP2350
MODEL := rp2350
CPU := cortex-m33
CLOCK := 150000000
DEFINES := RP2350

FLASH_SIZE := 0x400000
RAM_SIZE := 0x80000

UF2_FAMILY := 0xE48BFF59
# Raspberry Pi's ids for any serial port on this chip. The product's name tells that it is ours.
USB_IDS := 2e8a:0009
LOADER_IDS := 2e8a:000f

POOLS_everything := NESTING=5

include boards/drivers/rp2/rp2.mk
