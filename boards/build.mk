# Firmware for every folder that has a board.mk. firmware.mk builds one board.

BOARDS := $(sort $(patsubst boards/%/board.mk,%,$(wildcard boards/*/board.mk)))
FIRMWARE := $(BUILD)/firmware

export PYTHON WARNINGS CORE_SOURCES PC_POOLS

.PHONY: firmware size $(BOARDS:%=firmware-%)
all: firmware
firmware: $(BOARDS:%=firmware-%)

$(BOARDS:%=firmware-%): firmware-%:
	@$(MAKE) --no-print-directory -f boards/firmware.mk BOARD=$* OUT=$(FIRMWARE)

$(BOARDS:%=$(FIRMWARE)/%.elf): $(FIRMWARE)/%.elf: firmware-% ;

# `make size BOARDS=uno CHAIN=1` adds the deepest chain of calls.
size: firmware
	@$(PYTHON) -B -m boards.proof.table $(if $(CHAIN),--chain) $(BOARDS:%=$(FIRMWARE)/%.json)
