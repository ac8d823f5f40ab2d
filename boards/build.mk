# Firmware for every folder that has a board.mk. firmware.mk builds one board.
# EXTRA_BOARDS names folders of boards that lie outside the project.

BOARD_FOLDERS := $(patsubst %/board.mk,%,$(wildcard boards/*/board.mk) \
    $(foreach folder,$(EXTRA_BOARDS:%/=%), \
        $(or $(realpath $(wildcard $(folder)/board.mk)),$(error $(folder) has no board.mk))))
BOARDS := $(sort $(notdir $(BOARD_FOLDERS)))
FIRMWARE := $(BUILD)/firmware

export PYTHON WARNINGS CORE_SOURCES PC_POOLS

.PHONY: firmware size $(BOARDS:%=firmware-%)
all: firmware
firmware: $(BOARDS:%=firmware-%)

# A user's build goes on without what its compilers cannot make. CI must have all of it.
$(BOARDS:%=firmware-%): firmware-%:
	@$(MAKE) --no-print-directory -f boards/firmware.mk BOARD=$* OUT=$(FIRMWARE) \
	    FOLDER=$(lastword $(filter %/$*,$(BOARD_FOLDERS))) LENIENT=$(if $(filter true,$(CI)),,1)

$(BOARDS:%=$(FIRMWARE)/%.elf): $(FIRMWARE)/%.elf: firmware-% ;

# `make size BOARDS=uno CHAIN=1` adds the deepest chain of calls.
size: firmware
	@$(PYTHON) -B -m boards.proof.table $(if $(CHAIN),--chain) $(BOARDS:%=$(FIRMWARE)/%.json)

include boards/emulators/rp2/build.mk
