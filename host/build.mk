# The rayquilt tool, built twice: for use, and under ASan and UBSan for the tests.

VERSION := 1.0.0
HOST_PACKAGES := lua5.4 libevent sqlite3 libjpeg libpng zlib jansson libmosquitto cgif imagequant
HOST_SOURCES := $(sort $(shell find host -mindepth 2 -name '*.c' -not -path '*/wasm/*' \
    -not -path '*/metered/*')) \
    $(CORE_SOURCES)
# What is built once, without sanitizers: a C++ library's C interface, and the metered core.
HOST_OBJECTS := $(BUILD)/host/host/scene/formats/mesh/gltf/draco.o $(BUILD)/metered/meter.o

# The PC's pools hold whatever the scene compiler accepts.
PC_POOLS := -DRQ_FLAKE_DEPTH=8 -DRQ_NESTING=64 -DRQ_BRANCHES=40 -DRQ_SOLID_PARTS=32

JOBS ?= $(shell nproc)
CFLAGS ?= -O2 -g
SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
# Without contraction, a scene compiles to the same bytes on CPUs with a fused multiply-add.
HOST_FLAGS = -std=gnu11 -D_GNU_SOURCE -ffp-contract=off -I. -I$(BUILD)/generated $(PC_POOLS) \
    -DRAYQUILT_VERSION='"$(VERSION)"' \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(HOST_PACKAGES)))
ADAPTOR_FLAGS = -std=c++17 -I.
# Draco's pkg-config file names wrong folders on Debian 13, and libresolv has glibc's base64.
# AddressSanitizer wraps that, which would make the library look unneeded.
HOST_LIBS = -Wl,--as-needed $(shell pkg-config --libs $(HOST_PACKAGES)) \
    -ldraco -lmeshoptimizer -lstdc++ -lm -pthread -Wl,--no-as-needed -lresolv

# The tool's names for the features are those of the core's table.
$(BUILD)/generated/features.inc: core/api/features.h
	@mkdir -p $(@D)
	sed -nE 's/^#define RQ_(\w+) +\(1ULL? << .*/FEATURE(RQ_\1, "\L\1")/p' $< > $@

$(addprefix $(BUILD)/,host/host/capacity/capacity.o sanitized/host/capacity/capacity.o \
    lint/host/capacity/capacity.c.ok): $(BUILD)/generated/features.inc

$(BUILD)/host/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $@"
	$(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/host/%.o: %.cc %.h
	@mkdir -p $(@D)
	@echo "compile $@"
	$(CXX) $(ADAPTOR_FLAGS) $(WARNINGS) $(CFLAGS) -c $< -o $@

$(BUILD)/sanitized/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $@"
	$(CC) $(HOST_FLAGS) $(WARNINGS) -Werror $(SANITIZE) -MMD -MP -c $< -o $@

$(BUILD)/host/core/%.o $(BUILD)/sanitized/core/%.o: HOST_FLAGS += -DRQ_PULSE=pulse_beat \
    -DRQ_OBSERVER=explain_observe

$(BUILD)/host/librayquilt.a: $(HOST_SOURCES:%.c=$(BUILD)/host/%.o) $(HOST_OBJECTS)
$(BUILD)/sanitized/librayquilt.a: $(HOST_SOURCES:%.c=$(BUILD)/sanitized/%.o) $(HOST_OBJECTS)
$(BUILD)/%/librayquilt.a:
	rm -f $@ && $(AR) qcs $@ $^

# The tool finds firmware, scenes and sources under its prefix, so the build is laid out like one.
SHARED_FOLDERS := scenes boards core firmware linker
PREFIX_LINKS := $(BUILD)/lib/rayquilt/firmware $(SHARED_FOLDERS:%=$(BUILD)/share/rayquilt/%)

$(BUILD)/lib/rayquilt/firmware:
	@mkdir -p $(@D) $(BUILD)/firmware
	ln -sfn ../../firmware $@

$(SHARED_FOLDERS:%=$(BUILD)/share/rayquilt/%):
	@mkdir -p $(@D)
	ln -sfnr $(@F) $@

$(BUILD)/rayquilt: $(BUILD)/bin/rayquilt
	ln -sf bin/rayquilt $@

# From the objects, since an archive would hide a name that two files define.
$(BUILD)/bin/rayquilt: $(patsubst %.c,$(BUILD)/host/%.o,host/main.c $(HOST_SOURCES)) \
    $(HOST_OBJECTS) | $(PREFIX_LINKS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBS) -o $@

$(BUILD)/sanitized/rayquilt: $(BUILD)/sanitized/host/main.o $(BUILD)/sanitized/librayquilt.a \
    | $(PREFIX_LINKS)
	$(CC) $(SANITIZE) $^ $(HOST_LIBS) -o $@

$(BUILD)/host/host/main.o $(BUILD)/sanitized/host/main.o: host/build.mk # for its VERSION
$(BUILD)/host/host/view/web/assets.o $(BUILD)/sanitized/host/view/web/assets.o: $(wildcard host/view/page/*)

all: $(BUILD)/rayquilt

# A second make starts after the packages are there, and uses every core unless told otherwise.
IN_PARALLEL = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

-include $(foreach kind,host sanitized, \
    $(patsubst %.c,$(BUILD)/$(kind)/%.d,host/main.c $(HOST_SOURCES)))
include host/browser/build.mk host/estimate/build.mk host/package/build.mk firmware/example/build.mk
