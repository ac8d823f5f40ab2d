# Each folder's build.mk adds its own targets; README.md names the ones that users call.

BUILD ?= build
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
# Tests and lint add -Werror. A newer compiler's new warning must not stop a user's build.
# Whole constants are enums here, and may well meet a double.
WARNINGS := -Wall -Wextra -Wconversion -Wno-enum-float-conversion
CORE_SOURCES := $(sort $(wildcard core/*/*.c core/*/*/*.c))

# The same in two files, for a build that compiles the whole core in one step.
WHOLE_CORE := $(BUILD)/generated/core.c core/math/kernel.c

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all clean

# `make V=1` shows the commands.
ifndef V
.SILENT:
endif

all:

$(BUILD)/generated/core.c: $(CORE_SOURCES) $(wildcard core/*.h core/*/*.h core/*/*/*.h)
	@mkdir -p $(@D)
	sh core/amalgamate.sh $(filter-out $(WHOLE_CORE),$(CORE_SOURCES)) >$@

clean:
	rm -rf $(BUILD)

include $(wildcard host/build.mk boards/build.mk firmware/arduino/build.mk tests/build.mk tests/bench/build.mk)
