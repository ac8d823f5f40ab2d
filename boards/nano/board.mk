include boards/uno/board.mk

# With either bootloader, the fuses set the last 2 KiB of the 32 KiB aside.
FLASH_SIZE := 30720

# Its USB chip makes 57600 exactly, unlike the Uno's.
BAUDS := $(patsubst 57600:%,57600:34,$(BAUDS))
# That chip is a plain adapter.
USB_IDS :=

# Optiboot listens at 115200 baud, and the old bootloader at 57600. A vain attempt takes 5 seconds.
FALLBACK_FLASHER := $(subst -b115200,-b57600,$(FLASHER))
FLASHER += -xattempts=2
