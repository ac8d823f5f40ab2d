# `make test`, and `make test-slow` for the tests marked slow. A folder's own build.mk may add
# prerequisites to `test-programs` or, if only slow tests need them, to `slow-test-programs`.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
TESTS ?= tests
# More than there are cores, since many tests wait for a line or a timer.
TEST_JOBS ?= $$(($(JOBS) * 3 / 2))

# The sanitized objects of all C files in these folders that are not test programs.
helpers_in = $(patsubst %.c,$(BUILD)/sanitized/%.o, \
    $(filter-out $(wildcard $(1:=/test_*.c)),$(wildcard $(1:=/*.c))))

.PHONY: test test-slow test-programs slow-test-programs

# Tests that are named in TESTS run whether they are slow or not.
test: MARKED := $(if $(filter tests,$(TESTS)),not slow)
test-slow: MARKED := slow
test test-slow:
	@host/package/provide.sh test
	+@$(IN_PARALLEL) $(if $(filter not,$(MARKED)),,slow-)test-programs
	RAYQUILT_BUILD=$(BUILD) $(PYTHON) -m pytest -q -n $(TEST_JOBS) -m '$(MARKED)' \
	    --junitxml=$(BUILD)/tests/$@.xml $(TESTS)

# These hold for all that is built on the way, too.
test test-slow test-programs slow-test-programs: WARNINGS += -Werror
test-programs: override CI := true
slow-test-programs: test-programs

test-programs: all $(BUILD)/sanitized/rayquilt $(UNIT_TESTS)

define unit_test
$(BUILD)/$(1): $(BUILD)/sanitized/$(1).o \
    $(sort $(call helpers_in,$(patsubst %/,%,$(dir $(1))) tests/reference tests/support))
endef
$(foreach program,$(UNIT_TESTS:$(BUILD)/%=%),$(eval $(call unit_test,$(program))))

$(UNIT_TESTS): $(BUILD)/sanitized/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) -Wl,--wrap=_cmocka_run_group_tests $(filter %.o,$^) $(filter %.a,$^) \
	    $(HOST_LIBS) -lcmocka $(TEST_LIBS) -o $@

-include $(wildcard $(BUILD)/sanitized/tests/*/*.d)
include tests/lint.mk $(filter-out tests/bench/build.mk,$(wildcard tests/*/build.mk))
