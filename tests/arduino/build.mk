# The examples, built from the zip as the Arduino IDE builds them, and an Uno to run them on.

ARDUINO_TESTS := $(BUILD)/tests/arduino
ARDUINO_LIBRARY := $(ARDUINO_TESTS)/libraries/Rayquilt
SKETCHES := $(patsubst firmware/arduino/examples/%/,$(ARDUINO_TESTS)/%.elf, \
    $(dir $(wildcard firmware/arduino/examples/*/*.ino)))
SIMAVR_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags simavr))

.PHONY: arduino-programs bench-arduino

slow-test-programs: arduino-programs
arduino-programs: $(SKETCHES) $(ARDUINO_TESTS)/uno $(ARDUINO_TESTS)/pico2.bin
BENCHMARKS += bench-arduino

$(ARDUINO_LIBRARY)/library.properties: $(ARDUINO_ZIP)
	rm -rf $(@D)
	$(PYTHON) -m zipfile -e $< $(dir $(@D))

# Debian's Arduino core uses DECIMAL_DIG, which its avr-gcc defines only for C.
$(ARDUINO_TESTS)/%.elf: $(ARDUINO_LIBRARY)/library.properties $(wildcard tests/arduino/stand_ins/*/*)
	@echo "compile $@"
	@rm -rf $(@:.elf=) && mkdir -p $(@:.elf=)
	arduino-builder -compile -fqbn arduino:avr:uno -warnings all \
	    -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin \
	    -libraries $(dir $(ARDUINO_LIBRARY)) -libraries tests/arduino/stand_ins \
	    -prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ \
	    -build-cache $(abspath $(@D)) -build-path $(abspath $(@:.elf=)) $(ARDUINO_LIBRARY)/examples/$*/$*.ino \
	    >$(@:.elf=.log) 2>&1 || { cat $(@:.elf=.log); false; }
	cp $(@:.elf=)/$*.ino.elf $@

$(ARDUINO_TESTS)/uno: tests/arduino/main/uno.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -O2 $(WARNINGS) $(SIMAVR_FLAGS) $< -o $@ -lsimavrparts -lsimavr

$(ARDUINO_TESTS)/pico2.bin: tests/arduino/firmware/orbit.c $(ARDUINO_ZIP)
	@$(MAKE) --no-print-directory --always-make -f boards/firmware.mk link BOARD=pico2 OUT=$(@D) \
	    PROGRAM=$< SETS=orbit FEATURES_orbit='PLANES CHECKERS EDITS' RAM_BUDGET=8192 \
	    EXTRA_FLAGS=-URQ_PULSE
	arm-none-eabi-objcopy -Obinary $(@:.bin=.elf) $@

$(BUILD)/lint/tests/arduino/firmware/orbit.c.ok: TIDY_FLAGS += '-DRQ_FEATURES=(0ULL|RQ_EDITS)'
$(BUILD)/lint/tests/arduino/main/uno.c.ok: TIDY_FLAGS += $(SIMAVR_FLAGS)

bench-arduino: $(ARDUINO_TESTS)/Orbit.elf $(ARDUINO_TESTS)/uno $(ARDUINO_TESTS)/pico2.bin \
    firmware-pico2
	@cd tests && RAYQUILT_BUILD=$(abspath $(BUILD)) $(PYTHON) -B -m arduino.benchmark
