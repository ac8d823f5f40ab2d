# The reference tracer as a program, optimised, since it draws whole pictures.

REFERENCE_SOURCES := $(wildcard tests/reference/*.c tests/reference/main/*.c host/scene/read/*.c) \
    $(addprefix host/base/,error.c memory.c path.c text.c)

test-programs: $(BUILD)/tests/reference/reference

$(BUILD)/tests/reference/reference: $(REFERENCE_SOURCES:%.c=$(BUILD)/host/%.o)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(HOST_LIBS) -o $@

-include $(REFERENCE_SOURCES:%.c=$(BUILD)/host/%.d)
