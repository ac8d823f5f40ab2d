# How clang-tidy reads the code that is not the host's.

CROSS_TIDY := -std=gnu11 -I. -ffreestanding -DLEAF_BYTES=9 -DILLEGAL_INSTRUCTION='"0"' \
    -DBOARD_HAS_OUTBOX=1
AVR_TIDY = $(CROSS_TIDY) --target=avr -isystem /usr/lib/avr/include -DRQ_ROM= -Wno-avr-rtlib-linking-quirks

$(BUILD)/lint/boards/%.c.ok $(BUILD)/lint/tests/boards/firmware/%.c.ok: \
    TIDY_FLAGS = $(CROSS_TIDY) --target=thumbv6m-none-eabi
$(patsubst %,$(BUILD)/lint/%.ok,$(wildcard firmware/*.c) boards/cpu/layout.c): \
    TIDY_FLAGS += -DBOARD_NAME='"any"' -DBOARD_HAS_POOL=1
$(BUILD)/lint/boards/uno/%.c.ok: TIDY_FLAGS = $(AVR_TIDY) -mmcu=atmega328p
$(BUILD)/lint/boards/attiny85/%.c.ok: TIDY_FLAGS = $(AVR_TIDY) -mmcu=attiny85
$(BUILD)/lint/boards/native/%.c.ok: TIDY_FLAGS = $(HOST_FLAGS) -DPOOL_SIZE=4
$(BUILD)/lint/boards/emulators/%.c.ok: TIDY_FLAGS = $(HOST_FLAGS) \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags simavr unicorn))
$(BUILD)/lint/boards/drivers/%.c.ok $(BUILD)/lint/firmware/dual_core/%.c.ok: \
    TIDY_FLAGS = $(CROSS_TIDY) --target=thumbv6m-none-eabi -DBOARD_NAME='"any"' -DBOARD_HAS_POOL=1 \
        -DCLOCK=125000000 -DUSB_VENDOR_ID=1 -DUSB_PRODUCT_ID=1

# The types of rp2350js need a newer tsc than Debian's, so its runner is checked in a copy with one.
RP2_LINT := $(BUILD)/lint/rp2
TYPED_SCRIPTS := $(filter-out boards/emulators/rp2/,$(TYPED_SCRIPTS))
lint-files: $(if $(filter boards/emulators/rp2/%,$(LINTED)),$(RP2_LINT)/types.ok)

$(RP2_LINT)/types.ok: $(wildcard boards/emulators/rp2/*.js*)
	@install -D -m 644 -t $(@D) $^ && $(NPM_CI) --prefix $(@D) >/dev/null
	@node $(@D)/node_modules/typescript/bin/tsc --project $(@D) && $(STAMP)
