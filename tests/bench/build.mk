# `make profile`; docs/speed.md explains it.

BENCH := $(BUILD)/tests/bench
BENCH_PYTHON = RAYQUILT_BUILD=$(BUILD) $(PYTHON) -B -m tests.bench
COUNTING := $(BENCH)/counter.so $(BENCH)/prepare

.PHONY: profile

$(BENCH)/counter.so: tests/bench/programs/counter.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) -shared -fPIC $< -o $@

$(BENCH)/prepare: $(BUILD)/host/tests/bench/programs/prepare.o $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(HOST_LIBS) -o $@

profile: BOARD ?= microbit-ring
profile: SCENE ?= sphereflake
profile: $(COUNTING) firmware-$(or $(BOARD),microbit-ring)
	@$(BENCH_PYTHON).profile $(BOARD) $(SCENE) $(SIZE:%=--size %) $(SAMPLES:%=--samples %) \
	    $(BY:%=--by %)

-include $(wildcard $(BUILD)/host/tests/bench/programs/*.d)
