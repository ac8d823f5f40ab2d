# A release's program includes a compiled scene. For clang-tidy, the example's will do.
RELEASED_PROGRAMS := $(patsubst %,$(BUILD)/lint/%.ok,$(wildcard tests/releases/*/program.c))

$(RELEASED_PROGRAMS): TIDY_FLAGS += -Icore -isystem $(EXAMPLE)
$(RELEASED_PROGRAMS): | example-scene
