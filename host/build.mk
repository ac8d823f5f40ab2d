# The rayquilt tool, built twice: for use, and under ASan and UBSan for the tests.

HOST_PACKAGES := lua5.4 libevent sqlite3 libpng jansson assimp libmosquitto
HOST_SOURCES := $(sort $(wildcard host/*/*.c host/*/*/*.c)) $(CORE_SOURCES)

# The PC's pools hold whatever the scene compiler accepts.
PC_POOLS := -DRQ_FLAKE_DEPTH=8 -DRQ_NESTING=64 -DRQ_BRANCHES=40 -DRQ_SOLID_PARTS=32

CFLAGS ?= -O2 -g
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
# Without contraction, a scene compiles to the same bytes on CPUs with a fused multiply-add.
HOST_FLAGS = -std=gnu11 -D_GNU_SOURCE -ffp-contract=off -I. $(PC_POOLS) \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(HOST_PACKAGES)))
HOST_LIBS = $(shell pkg-config --libs $(HOST_PACKAGES)) -lm

$(BUILD)/host/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(HOST_FLAGS) $(WARNINGS) $(SANITIZE) -MMD -MP -c $< -o $@

$(BUILD)/host/librayquilt.a: $(HOST_SOURCES:%.c=$(BUILD)/host/%.o)
$(BUILD)/sanitized/librayquilt.a: $(HOST_SOURCES:%.c=$(BUILD)/sanitized/%.o)
$(BUILD)/%/librayquilt.a:
	rm -f $@ && $(AR) qcs $@ $^

-include $(HOST_SOURCES:%.c=$(BUILD)/host/%.d) $(HOST_SOURCES:%.c=$(BUILD)/sanitized/%.d)
