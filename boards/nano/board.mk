include boards/uno/board.mk

# With either bootloader, the fuses set the last 2 KiB of the 32 KiB aside.
FLASH_SIZE := 30720

# Its USB chip makes 57600 exactly, unlike the Uno's.
BAUDS := $(patsubst 57600:%,57600:34,$(BAUDS))
USB_IDS :=
