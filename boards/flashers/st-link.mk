# Flashing through an ST-LINK. Set STM32_DEVICE_ID first: the low three digits of DBGMCU_IDCODE.

PROBE_IDS := $(addprefix 0483:,3744 3748 374a 374b 374d 374e 374f 3752 3753 3754 3757)
FLASHER := st-flash --serial={serial} --reset write {bin} $(FLASH_ADDRESS)
FLASHER_PACKAGE := stlink-tools

# Reads that register as a line of Intel HEX, low byte first. st-info would reset the chips on all
# other probes too.
CHIP_CHECK := st-flash --serial={serial} --format=ihex read /dev/stdout 0xE0042000 4
CHIP_ANSWER := :04200000$(shell echo $(STM32_DEVICE_ID) | sed 's/\(.\)\(..\)/\2.\1/')
