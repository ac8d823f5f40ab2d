# `make arduino` packs the Arduino library. docs/arduino.md describes it.

ARDUINO_ZIP := $(BUILD)/Rayquilt.zip

.PHONY: arduino

arduino:
	@host/package/provide.sh demo
	+@$(IN_PARALLEL) $(ARDUINO_ZIP)
	@echo "Wrote $(ARDUINO_ZIP)"

$(ARDUINO_ZIP): $(BUILD)/rayquilt $(shell find core firmware -type f) $(wildcard docs/*.md scenes/*.lua)
	$(PYTHON) -B firmware/arduino/package.py $(BUILD)/rayquilt $(VERSION) $@

# These only include other files, by the names that those have in the zip.
$(BUILD)/lint/firmware/arduino/%.c.ok: firmware/arduino/%.c .clang-format
	@$(CHECK_LAYOUT) $< && $(STAMP)
