# Builds and proves one board, from the project's root:
#
#     make -f boards/firmware.mk BOARD=uno OUT=build/firmware
#
# PROGRAM replaces the worker with other sources, EXTRA_FLAGS go to the compiler, and any setting of
# the board may be overridden. The target `link` stops before the proof.

PYTHON ?= python3
WARNINGS ?= -Wall -Wextra -Wconversion -Werror
CORE_SOURCES ?= $(sort $(wildcard core/*.c core/*/*.c))
PROGRAM := $(sort $(wildcard firmware/*.c))

include boards/sets.mk boards/cpu/cpus.mk boards/$(BOARD)/board.mk

FAMILY := $(FAMILY_$(CPU))
TOOLS := $(TOOLS_$(FAMILY))
KERNEL := $(wildcard core/kernels/$(KERNEL_$(CPU)).S)
SOURCES := $(CORE_SOURCES) $(KERNEL) $(PROGRAM) $(SOURCE) boards/cpu/capacity.c
FLAGS := -std=gnu11 -I. -g -flto -flto-partition=one $(WARNINGS) $(OPTIMISE) \
    $(if $(KERNEL),-DRQ_KERNEL_ASSEMBLY) \
    -DBOARD_NAME='"$(BOARD)"' -DBOARD_HAS_POOL=$(if $(filter $(RAM_SIZE),$(RAM_BUDGET)),0,1)

ifdef FAMILY
COMPILER := $(TOOLS)gcc
SOURCES += boards/cpu/$(FAMILY).S boards/cpu/memory.c
# The proof cannot bound where a jump table leads, and short switches gain nothing from one.
FLAGS += $(FLAGS_$(FAMILY)) $(FLAGS_$(CPU)) $(FLAGS_$(LIBRARY)) -ffreestanding -fno-jump-tables \
    -DBAUD_SETTING=$(lastword $(subst :, ,$(filter $(BAUD) $(BAUD):%,$(BAUDS)))) \
    $(foreach name,FLASH_ADDRESS FLASH_SIZE RAM_ADDRESS RAM_SIZE RAM_BUDGET, \
        -Wl,--defsym=$(name)=$($(name))) \
    -nostartfiles -ffunction-sections -fdata-sections -Wl,--gc-sections -T linker/$(FAMILY).ld
else
COMPILER := $(CC)
endif

# Any file that may shape a firmware. Each is compiled whole, in one step.
INPUTS := $(SOURCES) $(MAKEFILE_LIST) \
    $(wildcard core/*.h core/*/*.h core/*/*.inc firmware/*.h boards/*/*.h linker/*.ld)

name_of = $(BOARD)$(if $(filter $1,$(firstword $(SETS))),,.$1)
set_of = $(or $(subst .,,$(suffix $(basename $1))),$(firstword $(SETS)))
flags_of = -DRQ_FEATURES='(0 $(FEATURES_$1:%=| RQ_%))' $(POOLS_$1:%=-DRQ_%) $(OPTIMISE_$1)
ELFS := $(foreach set,$(SETS),$(OUT)/$(call name_of,$(set)).elf)

.DELETE_ON_ERROR:
.PHONY: proved link
.DEFAULT_GOAL := proved

proved: $(OUT)/$(BOARD).json $(EMULATOR_PROGRAM)
	@:

link: $(ELFS)

$(ELFS): $(INPUTS)
	$(if $(FEATURES_$(call set_of,$@)),,$(error boards/sets.mk has no set $(call set_of,$@)))
	@mkdir -p $(@D)
	@echo "compile $@"
	@$(COMPILER) $(FLAGS) $(call flags_of,$(call set_of,$@)) $(EXTRA_FLAGS) $(SOURCES) -o $@

export BOARD CHIP CPU FAMILY TOOLS LIBRARY CLOCK FLASH_ADDRESS FLASH_SIZE RAM_SIZE RAM_BUDGET \
    BAUD BAUDS UF2_FAMILY USB_IDS EMULATOR EMULATOR_PACKAGE FLASHER FLASHER_PACKAGE SETS \
    $(SETS:%=FLASH_BUDGET_%)

# The host knows a board only by this manifest, so firmware that fails its proof is never run.
$(OUT)/$(BOARD).json: $(ELFS) $(wildcard boards/proof/*.py)
	@rm -f $@
	@$(PYTHON) -B -m boards.proof.manifest $@ $(ELFS)

include boards/emulators/emulators.mk
