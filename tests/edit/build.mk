# The core with RQ_EDITS, under the sanitizers.

EDITING_FLAGS := '-DRQ_FEATURES=(RQ_ALL_FEATURES | RQ_EDITS)'

test-programs: $(BUILD)/tests/edit/core.o

$(BUILD)/tests/edit/core.o: $(WHOLE_CORE)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -I. $(WARNINGS) $(SANITIZE) -O0 $(EDITING_FLAGS) -r $^ -o $@
