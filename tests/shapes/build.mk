$(BUILD)/tests/shapes/test_first_hit $(BUILD)/tests/shapes/test_lipschitz: \
    $(BUILD)/sanitized/tests/core/dice.o

test-programs: $(BUILD)/tests/shapes/damage

# The scene check vouches for memory, not for sense: with wrong numbers, sums may wrap around.
$(BUILD)/tests/shapes/damage: tests/shapes/main/damage.c $(WHOLE_CORE) $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(WARNINGS) $(SANITIZE) -fno-sanitize=signed-integer-overflow -fwrapv \
	    $^ $(HOST_LIBS) -o $@
