# What a board's CPU and LIBRARY mean to the compiler. A CPU belongs to a family, which shares
# tools, start-up code (boards/cpu/FAMILY.S) and a linker script (linker/FAMILY.ld).

FAMILY_cortex-m0 := cortex_m
FLAGS_cortex-m0 := -mcpu=cortex-m0

FAMILY_cortex-m0plus := cortex_m
FLAGS_cortex-m0plus := -mcpu=cortex-m0plus

FAMILY_cortex-m3 := cortex_m
FLAGS_cortex-m3 := -mcpu=cortex-m3

FAMILY_cortex-m4 := cortex_m
FLAGS_cortex-m4 := -mcpu=cortex-m4

FAMILY_cortex-m33 := cortex_m
FLAGS_cortex-m33 := -mcpu=cortex-m33

# Nothing here needs a stack that is aligned to more than 8 bytes. That of an RV32E is to 4.
ILP32 := -mabi=ilp32 -mpreferred-stack-boundary=3

FAMILY_rv32i := riscv
FLAGS_rv32i := -march=rv32i $(ILP32)

FAMILY_rv32imc := riscv
FLAGS_rv32imc := -march=rv32imc $(ILP32)

FAMILY_rv32imac := riscv
FLAGS_rv32imac := -march=rv32imac $(ILP32)

FAMILY_rv32e := riscv
FLAGS_rv32e := -march=rv32e -mabi=ilp32e

FAMILY_rv32ec := riscv
FLAGS_rv32ec := -march=rv32ec -mabi=ilp32e

FAMILY_avr5 := avr
# Without this, avr-gcc 5.4 may crash where code takes the high byte of a value in flash.
FLAGS_avr5 := -fno-tree-ter

FAMILY_avr6 := avr
FLAGS_avr6 := $(FLAGS_avr5)

FAMILY_avr25 := avr

# For the estimates of `rayquilt info`: the instructions, or an AVR's cycles, that go with a pixel, a
# basic block, a long product and a short one. `make bench-costs` fits them to emulated counts.
COSTS_cortex-m0 := 0 5.6 13.5 14
COSTS_cortex-m0plus := $(COSTS_cortex-m0)
COSTS_cortex-m3 := 300 1.3 7 9.1
COSTS_cortex-m4 := $(COSTS_cortex-m3)
COSTS_cortex-m33 := $(COSTS_cortex-m3)
COSTS_rv32imac := 0 3.7 5 6.7
COSTS_rv32imc := $(COSTS_rv32imac)
COSTS_rv32ec := 1670 0 55.7 123
COSTS_rv32e := $(COSTS_rv32ec)
COSTS_rv32i := $(COSTS_rv32ec)
COSTS_avr5 := 2315 0 71.4 197
COSTS_avr6 := 0 5.5 129 134
COSTS_avr25 := 2785 0 0 960

TOOLS_cortex_m := arm-none-eabi-
FLAGS_cortex_m := -mthumb -mfloat-abi=soft

# A board may set TRAPS to another of the words in riscv.S.
TOOLS_riscv := riscv64-unknown-elf-
TRAPS := standard
FLAGS_riscv = -DTRAPS_$(TRAPS)

# A switch turned into an array would put that array in RAM.
TOOLS_avr := avr-
FLAGS_avr = -mmcu=$(MCU) -mrelax -fno-tree-switch-conversion -DWAKE_VECTOR=$(WAKE_VECTOR) \
    -DRQ_ROM=__flash

FLAGS_picolibc := --specs=picolibc.specs
FLAGS_newlib := --specs=nano.specs

# Debian's, for the message that one is missing.
PACKAGE_cortex_m := gcc-arm-none-eabi
PACKAGE_riscv := gcc-riscv64-unknown-elf
PACKAGE_avr := gcc-avr
PACKAGE_picolibc = picolibc-$(TOOLS:%-=%)
PACKAGE_newlib := libnewlib-arm-none-eabi
PACKAGE_avr-libc := avr-libc

# Parts of the boards' EMULATOR commands. The serial line is a socket on standard input and output.
QEMU_OPTIONS := -nodefaults -display none -device loader,file={hex} \
    -chardev socket,id=line,fd=0 -serial chardev:line
SIMAVR = {folder}/rayquilt-simavr --mcu $(MCU) --clock $(CLOCK) --ram $(RAM_SIZE)
UNICORN := {folder}/rayquilt-unicorn
