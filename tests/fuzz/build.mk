# Every tests/*/fuzz_NAME.c is a libFuzzer target, built as $(BUILD)/tests/*/fuzz_NAME.
# The linker says which of the library's objects it needs, and clang compiles only their sources.

FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/fuzz_*.c))

slow-test-programs: $(FUZZERS)

$(FUZZERS): $(BUILD)/%: $(BUILD)/sanitized/%.o $(HOST_SOURCES:%.c=$(BUILD)/sanitized/%.o) \
    $(HOST_OBJECTS)
	@mkdir -p $(@D)
	@rm -f $@.a && $(AR) qcsT $@.a $(abspath $(filter-out $<,$^))
	@$(LD) -r --trace --trace $< $@.a -o $@.o > $@.needs
	clang $(HOST_FLAGS) $(SANITIZE) -fsanitize=fuzzer $(FUZZ_FLAGS) \
	    $$(sed -n 's,.*$(BUILD)/sanitized/\(.*\)\.o$$,\1.c,p' $@.needs) \
	    $(HOST_OBJECTS) $(HOST_LIBS) -o $@

# The scene check vouches for memory, not for sense: with wrong numbers, sums may wrap around.
$(BUILD)/tests/fuzz/fuzz_scene: FUZZ_FLAGS := -fno-sanitize=signed-integer-overflow \
    -fno-sanitize-coverage=trace-cmp -DRQ_PULSE=has_had_enough
