# `make example` builds postcard.c, with a scene compiled in, as $(EXAMPLE)/BOARD.elf.

EXAMPLE := $(BUILD)/example
EXAMPLE_BOARD ?= microbit-ring
EXAMPLE_SET ?= classic
EXAMPLE_SCENE ?= sphereflake
EXAMPLE_SIZE ?= 64x48

.PHONY: example example-scene

example-scene: $(BUILD)/rayquilt
	@mkdir -p $(EXAMPLE)
	$(BUILD)/rayquilt compile $(EXAMPLE_SCENE) --size $(EXAMPLE_SIZE) -o $(EXAMPLE)/picture.h

example: example-scene
	@$(MAKE) --no-print-directory --always-make -f boards/firmware.mk BOARD=$(EXAMPLE_BOARD) \
	    SETS=$(EXAMPLE_SET) PROGRAM=firmware/example/postcard.c OUT=$(EXAMPLE) \
	    EXTRA_FLAGS='-Icore -I$(EXAMPLE)'

$(BUILD)/lint/firmware/example/postcard.c.ok: TIDY_FLAGS += -Icore -isystem $(EXAMPLE)
$(BUILD)/lint/firmware/example/postcard.c.ok: | example-scene
