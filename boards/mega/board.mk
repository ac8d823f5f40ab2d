include boards/uno/board.mk

CHIP := ATmega2560
CPU := avr6
MCU := atmega2560
WAKE_VECTOR := USART0_RX_vect_num

SETS := full everything

# The last 8 KiB of the 256 KiB hold the bootloader.
FLASH_SIZE := 253952
# Of 8 KiB. The rest would be no use, since an AVR cannot trace a scene in RAM.
RAM_ADDRESS := 0x200
RAM_SIZE := 2048

USB_IDS := 2341:0010 2341:0042 2341:0210 2341:0242 2a03:0010 2a03:0042
FLASHER := avrdude -p$(MCU) -cwiring -P{port} -b115200 -D -Uflash:w:{hex}:i
