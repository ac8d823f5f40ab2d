# What `rayquilt page` starts from: a document without its cargo, and the WebAssembly program.

BROWSER := $(BUILD)/lib/rayquilt/browser
WASM_SOURCES := $(WHOLE_CORE) $(wildcard host/browser/wasm/*.c host/schedule/*.c) \
    $(addprefix host/,base/error.c base/memory.c boards/fit.c boards/image_formats.c \
        capacity/capacity.c store/picture.c view/phrases.c) $(wildcard host/explain/*.c)
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(BUILD)/wasm/%.o)
WASM_EXPORTS := malloc free worker_connect worker_disconnect worker_receive
# WASI's library has no <sys/queue.h>. The system's holds only macros, and serves.
WASM_FLAGS = --target=wasm32-wasi -std=gnu11 -D_GNU_SOURCE -I. -I$(BUILD)/generated $(PC_POOLS) \
    -DRQ_FEATURES='(RQ_ALL_FEATURES | RQ_EDITS)' -DRQ_OBSERVER=explain_observe \
    -idirafter /usr/include/$(shell $(CC) -dumpmachine)

$(BUILD)/wasm/host/capacity/capacity.o: $(BUILD)/generated/features.inc
$(BUILD)/lint/host/browser/wasm/%.c.ok: TIDY_FLAGS = $(WASM_FLAGS)

$(BUILD)/wasm/%.o: %.c
	@mkdir -p $(@D)
	@echo "compile $@"
	clang $(WASM_FLAGS) $(WARNINGS) -O2 -MMD -MP -c $< -o $@

$(BROWSER)/page.wasm: $(WASM_OBJECTS)
	@mkdir -p $(@D)
	clang --target=wasm32-wasi -mexec-model=reactor -s -Wl,--stack-first,-z,stack-size=1048576 \
	    $(WASM_EXPORTS:%=-Wl,--export=%) $^ -o $@

$(BROWSER)/page.html: host/browser/assemble.py $(wildcard host/browser/page/* host/view/page/*)
	@mkdir -p $(@D)
	$(PYTHON) -B $< >$@

.PHONY: page page-files page-left-out

page:
	@host/package/provide.sh build
	+@$(IN_PARALLEL) $(BUILD)/rayquilt page-files

page-files: $(BROWSER)/page.wasm $(BROWSER)/page.html
test-programs: page-files

# As for a board that lacks its compiler, a user's build goes on without it.
HAS_PAGE_TOOLS := $(shell { command -v esbuild && command -v wasm-ld && \
    test -f "$$(clang --target=wasm32-wasi -print-libgcc-file-name)" && \
    clang --target=wasm32-wasi -E -include stdio.h -xc /dev/null; } >/dev/null 2>&1 && echo yes)
all: $(if $(HAS_PAGE_TOOLS),page-files,page-left-out)

page-left-out:
	@echo 'Left out `rayquilt page`, which takes clang, lld, wasi-libc and esbuild (see make page)'

-include $(WASM_OBJECTS:.o=.d)
