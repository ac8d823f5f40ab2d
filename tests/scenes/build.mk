# A program that shows tests what the sanitized readers make of a file.

test-programs: $(BUILD)/tests/scenes/describe

$(BUILD)/tests/scenes/describe: $(BUILD)/sanitized/tests/scenes/describe/main.o \
    $(BUILD)/sanitized/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $^ $(HOST_LIBS) -o $@

-include $(BUILD)/sanitized/tests/scenes/describe/main.d
