# `make bench`, `make bench-record` and `make profile`; docs/speed.md explains them. Another folder
# of tests adds a benchmark of its own by naming its target in BENCHMARKS.

BENCH := $(BUILD)/tests/bench
BENCH_PYTHON = RAYQUILT_BUILD=$(BUILD) $(PYTHON) -B -m tests.bench
COUNTING := $(BENCH)/counter.so $(BENCH)/prepare

.PHONY: bench bench-record bench-costs bench-models bench-programs profile rate

test-programs: $(COUNTING)
bench-programs: firmware $(COUNTING) $(BENCH)/print_world

$(BENCH)/counter.so: tests/bench/programs/counter.c
	@mkdir -p $(@D)
	$(CC) -std=gnu11 $(WARNINGS) $(CFLAGS) -shared -fPIC $< -o $@

$(BENCH)/print_world: $(addprefix $(BUILD)/host/tests/reference/,convert.o tessellate.o tree.o)
$(BENCH)/prepare $(BENCH)/print_world: $(BENCH)/%: $(BUILD)/host/tests/bench/programs/%.o \
    $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(HOST_LIBS) -o $@

# It finds the firmware as the tool does, in ../lib.
$(BENCH)/prepare: | $(BUILD)/tests/lib
$(BUILD)/tests/lib: | $(PREFIX_LINKS)
	@mkdir -p $(@D)
	ln -sfn ../lib $@

bench bench-record:
	@host/package/provide.sh test
	+@$(IN_PARALLEL) bench-programs
	@$(BENCH_PYTHON) $(ONLY:%=--only %) $(if $(filter bench-record,$@),--record)
	+@$(if $(and $(filter bench,$@),$(if $(ONLY),,$(BENCHMARKS))), \
	    $(MAKE) --no-print-directory -j1 $(BENCHMARKS),:)

bench-models: all $(COUNTING)
	@$(BENCH_PYTHON).models $(ONLY)

bench-costs: all $(COUNTING)
	@$(BENCH_PYTHON).costs

profile: BOARD ?= microbit-ring
profile: SCENE ?= sphereflake
profile: $(COUNTING) firmware-$(or $(BOARD),microbit-ring)
	@$(BENCH_PYTHON).profile $(BOARD) $(SCENE) $(SIZE:%=--size %) $(SAMPLES:%=--samples %) \
	    $(BY:%=--by %)

# See docs/porting.md.
rate: $(BUILD)/rayquilt
	$(if $(and $(PORT),$(MHZ)),,$(error name the board and its clock: make rate PORT=... MHZ=...))
	@$(BENCH_PYTHON).rate --mhz=$(MHZ) --port=$(PORT) $(BAUD:%=--baud=%)

-include $(wildcard $(BUILD)/host/tests/bench/programs/*.d)
