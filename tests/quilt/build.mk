# The fuzz targets that use this folder's boards, and `make bench-quilt`; see docs/quilt.md.

QUILT := $(BUILD)/tests/quilt
QUILT_BOARDS := tests/quilt/chip.o tests/quilt/replica.o tests/quilt/simulator.o

$(BUILD)/tests/fuzz/fuzz_worker $(BUILD)/tests/fuzz/fuzz_answers: \
    $(addprefix $(BUILD)/sanitized/,$(QUILT_BOARDS)) | $(QUILT)/sample.bin

$(QUILT)/sample.bin: tests/quilt/sample.lua $(BUILD)/rayquilt | firmware-native
	@mkdir -p $(@D)
	$(BUILD)/rayquilt image $< --board native -o $@

$(QUILT)/crowd: $(addprefix $(BUILD)/host/,tests/quilt/programs/crowd.o $(QUILT_BOARDS)) \
    $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(HOST_LIBS) -o $@

test-programs: $(QUILT)/card

# Pages are not checked, and with wrong numbers sums may wrap around.
$(QUILT)/card: tests/quilt/programs/card.c $(WHOLE_CORE)
	@mkdir -p $(@D)
	$(CC) -std=gnu11 -I. $(WARNINGS) $(SANITIZE) -O0 -fno-sanitize=signed-integer-overflow -fwrapv \
	    '-DRQ_FEATURES=(RQ_PLANES | RQ_MESHES | RQ_SMOOTH | RQ_GAMMA | RQ_PAGING)' $^ -o $@

.PHONY: bench bench-quilt

BENCHMARKS += bench-quilt

bench-quilt: $(QUILT)/crowd $(BUILD)/rayquilt firmware-native firmware-microbit
	@RAYQUILT_BUILD=$(BUILD) PYTHONPATH=tests $(PYTHON) -B tests/quilt/benchmark.py $(ONLY)

-include $(wildcard $(BUILD)/host/tests/quilt/*.d $(BUILD)/host/tests/quilt/programs/*.d)
