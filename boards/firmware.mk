# Builds and proves one board, from the project's root:
#
#     make -f boards/firmware.mk BOARD=uno OUT=build/firmware
#
# FOLDER holds the board, PROGRAM replaces the worker with other sources, EXTRA_FLAGS go to the
# compiler, and any setting of the board may be overridden. The target `link` stops before the proof.
# With LENIENT=1, what lacks its compiler or fails its proof is left out, and that is no failure.

PYTHON ?= python3
WARNINGS ?= -Wall -Wextra -Wconversion
CORE_SOURCES ?= $(sort $(wildcard core/*/*.c core/*/*/*.c))
PROGRAM := $(sort $(wildcard firmware/*.c))
FOLDER := boards/$(BOARD)
MANIFEST := $(OUT)/$(BOARD).json

include boards/sets.mk boards/cpu/cpus.mk $(FOLDER)/board.mk

# A variant of a board, which includes its sibling's board.mk, may also use its board.c.
SOURCE ?= $(firstword $(wildcard $(patsubst %.mk,%.c,$(filter %/board.mk,$(MAKEFILE_LIST)))))
PULSE ?= firmware_pulse
DEFINES += $(if $(filter firmware/main.c,$(PROGRAM)),$(PULSE:%=RQ_PULSE=%))
HAS_POOL := $(filter-out $(RAM_BUDGET),$(RAM_SIZE))
HAS_OUTBOX ?= $(if $(HAS_POOL),1,0)
PAGING_SETS ?= $(if $(HAS_POOL),full everything)
BAUDS ?= $(BAUD)
BAUD_SETTING := $(if $(BAUD),$(lastword $(subst :, ,$(filter $(BAUD) $(BAUD):%,$(BAUDS)))),0)
MEMORY := FLASH_ADDRESS FLASH_SIZE RAM_ADDRESS RAM_SIZE RAM_BUDGET
CPUS := host $(sort $(patsubst FAMILY_%,%,$(filter FAMILY_%,$(.VARIABLES))))
FAMILY := $(FAMILY_$(CPU))

require = $(if $1,,$(error $(FOLDER)/board.mk: $2))
$(call require,$(filter $(CPU),$(CPUS)),CPU is '$(CPU)' but must be one of $(CPUS))
$(call require,$(SOURCE),there is no board.c beside it)
$(call require,$(BAUD_SETTING),BAUD is $(BAUD) but BAUDS lacks that rate)
$(foreach name,SETS $(if $(FAMILY),$(MEMORY)),$(call require,$($(name)),$(name) is not set))
$(foreach set,$(SETS),\
    $(call require,$(filter FEATURES_$(set),$(.VARIABLES)),boards/sets.mk has no set $(set)))

TOOLS := $(TOOLS_$(FAMILY))
COSTS ?= $(COSTS_$(CPU))
CYCLES_A_UNIT ?= $(if $(filter avr,$(FAMILY)),1,1.5)
KERNELS := $(wildcard core/math/kernels/*.S)
MERGED := $(filter-out core/math/kernel.c,$(CORE_SOURCES))
SOURCES := $(CORE_SOURCES) $(KERNELS) $(PROGRAM) $(SOURCE) boards/cpu/capacity.c
FLAGS := -std=gnu11 -I. -g -flto -flto-partition=one $(WARNINGS) $(OPTIMISE) $(DEFINES:%=-D%) \
    -DBOARD_NAME='"$(BOARD)"' -DBOARD_HAS_POOL=$(if $(HAS_POOL),1,0) \
    -DBOARD_HAS_OUTBOX=$(HAS_OUTBOX)

ifdef FAMILY
COMPILER := $(TOOLS)gcc
PACKAGES := $(PACKAGE_$(FAMILY)) $(PACKAGE_$(LIBRARY))
SOURCES += boards/cpu/$(FAMILY).S boards/cpu/memory.c boards/cpu/layout.c
# The proof cannot bound where a jump table leads, and short switches gain nothing from one.
FLAGS += $(FLAGS_$(FAMILY)) $(FLAGS_$(CPU)) $(FLAGS_$(LIBRARY)) -ffreestanding -fno-jump-tables \
    -DBAUD_SETTING=$(BAUD_SETTING) -Wl,--undefined=baud_setting \
    $(foreach name,$(MEMORY),-Wl,--defsym=$(name)=$($(name))) \
    -nostartfiles -ffunction-sections -fdata-sections -Wl,--gc-sections -T linker/$(FAMILY).ld
MISSING := $(shell $(COMPILER) $(FLAGS_$(FAMILY)) $(FLAGS_$(CPU)) $(FLAGS_$(LIBRARY)) \
    -ffreestanding $(if $(LIBRARY),-include string.h) -E -xc /dev/null >/dev/null 2>&1 || \
    echo "$(COMPILER)$(LIBRARY:%= with %) is not installed (apt install $(PACKAGES))")
else
COMPILER := $(CC)
endif

# Any file that may shape a firmware. Each is compiled whole, in one step.
INPUTS := $(SOURCES) $(MAKEFILE_LIST) $(wildcard $(addsuffix *.h,$(sort $(dir $(SOURCES))))) \
    $(wildcard core/*.h core/*/*.h core/*/*/*.h core/*/*/*.inc firmware/*.h boards/*/*.h linker/*.ld)

name_of = $(BOARD)$(if $(filter $1,$(firstword $(SETS))),,.$1)
set_of = $(or $(subst .,,$(suffix $(basename $1))),$(firstword $(SETS)))
paging_of = $(if $(filter $1,$(PAGING_SETS)),| RQ_PAGING)
flags_of = -DRQ_FEATURES='(0 $(FEATURES_$1:%=| (RQ_%))$(paging_of))' \
    $(POOLS_$1:%=-DRQ_%) $(OPTIMISE_$1)
ELFS := $(foreach set,$(SETS),$(OUT)/$(call name_of,$(set)).elf)

.DELETE_ON_ERROR:
.PHONY: proved link
.DEFAULT_GOAL := proved

proved: $(MANIFEST) $(if $(MISSING),,$(EMULATOR_PROGRAM))
	@:

link: $(ELFS)

$(ELFS): $(INPUTS)
	@mkdir -p $(@D)
	@echo "compile $@"
	@sh core/amalgamate.sh $(MERGED) | $(COMPILER) $(FLAGS) $(call flags_of,$(call set_of,$@)) \
	    $(EXTRA_FLAGS) $(if $(MERGED),-xc - -xnone) $(filter-out $(MERGED),$(SOURCES)) -o $@

export USB_PRODUCT LOADER_IDS PROBE_IDS DRIVE UNIVERSAL_HEX_ID FALLBACK_FLASHER FLASHER_HOME \
    CHIP_CHECK CHIP_ANSWER
export BOARD CHIP CPU FAMILY TOOLS LIBRARY CLOCK FLASH_ADDRESS FLASH_SIZE RAM_SIZE RAM_BUDGET \
    BAUD BAUDS UF2_FAMILY USB_IDS EMULATOR EMULATOR_PACKAGE FLASHER FLASHER_PACKAGE SETS \
    $(SETS:%=FLASH_BUDGET_%) COSTS CYCLES_A_UNIT HAS_OUTBOX MAY_DIVIDE LENIENT MISSING FOLDER OPTIMISE_compact

# The host knows a board only by this manifest, so firmware that fails its proof is never run.
$(MANIFEST): $(if $(MISSING),$(INPUTS),$(ELFS)) $(wildcard boards/proof/*.py)
	@mkdir -p $(@D) && rm -f $@
	@$(PYTHON) -B -m boards.proof.manifest $@ $(ELFS)

# What was left out is tried, and reported, on every run.
.PHONY: $(if $(findstring "left_out",$(file <$(MANIFEST))),$(MANIFEST))

include boards/emulators/emulators.mk
