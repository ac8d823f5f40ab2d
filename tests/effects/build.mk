# The core on its own under the sanitizers, which `native` is not, for the pictures of these tests.

test-programs: $(BUILD)/tests/effects/draw $(addprefix $(BUILD)/tests/bench/,counter.so prepare)

$(BUILD)/tests/effects/draw: $(BUILD)/sanitized/tests/effects/main/draw.o \
    $(BUILD)/sanitized/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $^ $(HOST_LIBS) -o $@

# This one stands in for the tracer, to see where the samples go.
$(BUILD)/tests/effects/test_sampling: TEST_LIBS := -Wl,--wrap=rq_aim,--wrap=rq_trace

-include $(BUILD)/sanitized/tests/effects/main/draw.d
