$(BUILD)/tests/figures/test_first_hit $(BUILD)/tests/figures/test_bounds: \
    $(BUILD)/sanitized/tests/core/dice.o

test-programs: $(BUILD)/tests/figures/damage

# The scene check vouches for memory, not for sense: with wrong numbers, sums may wrap around.
$(BUILD)/tests/figures/damage: tests/figures/main/damage.c $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(WARNINGS) $(SANITIZE) -fno-sanitize=signed-integer-overflow -fwrapv \
	    $(CORE_SOURCES) $^ $(HOST_LIBS) -o $@
