test-programs: $(BUILD)/tests/core/count_rays

$(BUILD)/tests/core/count_rays: tests/core/main/count_rays.c $(WHOLE_CORE) \
    $(BUILD)/host/librayquilt.a
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(WARNINGS) -O1 -DRQ_OBSERVER=count_event -DRQ_TRACE_FAINT_RAYS=true \
	    $^ $(HOST_LIBS) -o $@

$(BUILD)/tests/core/test_pulse: TEST_LIBS := -Wl,--wrap=pulse_beat
