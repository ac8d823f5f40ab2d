# The reference tracer as a program, optimised, since it draws whole pictures. The second one
# computes as on a microcontroller: in floats, and without the effects.

REFERENCE := $(BUILD)/tests/reference/reference
REFERENCE_SOURCES := $(wildcard tests/reference/*.c tests/reference/main/*.c)
REFERENCE_READERS := $(BUILD)/host/librayquilt.a

test-programs: $(REFERENCE) $(REFERENCE)-floats

$(REFERENCE): $(REFERENCE_SOURCES:%.c=$(BUILD)/host/%.o) $(REFERENCE_READERS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $^ $(HOST_LIBS) -o $@

$(REFERENCE)-floats: $(REFERENCE)
	$(CC) $(HOST_FLAGS) $(WARNINGS) -O1 -DREFERENCE_FLOATS -DREFERENCE_EFFECTS=0 \
	    $(REFERENCE_SOURCES) $(REFERENCE_READERS) $(HOST_LIBS) -o $@

-include $(REFERENCE_SOURCES:%.c=$(BUILD)/host/%.d)
