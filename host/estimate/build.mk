# The copy of the core that meter.h describes.

METER := $(BUILD)/metered
METER_FLAGS = -std=gnu11 -I. -O1 $(PC_POOLS) -DRQ_NARROW_MULTIPLY -DRQ_NO_MULTIPLY \
    -DRQ_PULSE=meter_pulse -DRQ_FEATURES='(RQ_ALL_FEATURES | RQ_CULLING)'

$(BUILD)/lint/host/estimate/metered/%.c.ok: TIDY_FLAGS = $(METER_FLAGS)

$(METER)/meter.o: host/estimate/metered/meter.c host/estimate/meter.h $(WHOLE_CORE)
	@mkdir -p $(@D)
	@echo "compile $@"
	$(CC) $(METER_FLAGS) $(WARNINGS) -fsanitize-coverage=trace-pc -r -nostdlib $(WHOLE_CORE) \
	    -o $(@D)/core.o
	$(CC) $(METER_FLAGS) $(WARNINGS) -r -nostdlib $< $(@D)/core.o -o $@
	objcopy --keep-global-symbol=meter_picture $@
