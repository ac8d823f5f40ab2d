CHIP := RP2040
MODEL := rp2040
CPU := cortex-m0plus
CLOCK := 125000000

FLASH_SIZE := 0x200000
RAM_SIZE := 0x40000

UF2_FAMILY := 0xE48BFF56
# Raspberry Pi's ids for any serial port on this chip. The product's name tells that it is ours.
USB_IDS := 2e8a:000a
LOADER_IDS := 2e8a:0003

POOLS_full := NESTING=12
POOLS_everything := NESTING=4

include boards/drivers/rp2/rp2.mk
