CHIP := ATtiny85
CPU := avr25
MCU := attiny85
LIBRARY := avr-libc
CLOCK := 8000000
WAKE_VECTOR := PCINT0_vect_num

SETS := minimal
# Pulses would take a quarter of the scene's room, and so small a scene has no very dear pixel.
PULSE :=
# Each of these saves flash.
OPTIMISE := -Os -mcall-prologues -mstrict-X -fshort-enums -fno-gcse -fno-move-loop-invariants \
    -fira-algorithm=priority -fno-tree-dominator-opts

FLASH_ADDRESS := 0
FLASH_SIZE := 8192
RAM_ADDRESS := 0x60
RAM_SIZE := 512
RAM_BUDGET := 512

# Each rate with the microseconds that a bit lasts.
BAUD := 38400
BAUDS := 9600:104 19200:52 38400:26

EMULATOR = $(SIMAVR) --pins $(BAUD) {hex}
EMULATOR_PROGRAM := $(OUT)/rayquilt-simavr
# Through an Arduino that runs the ArduinoISP sketch.
FLASHER := avrdude -p$(MCU) -cstk500v1 -P{programmer} -b19200 -Uflash:w:{hex}:i
FLASHER_PACKAGE := avrdude
