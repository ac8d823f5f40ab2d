# How clang-tidy reads the code that is not the host's.

CROSS_TIDY := -std=gnu11 -I. -ffreestanding -DLEAF_BYTES=9 -DILLEGAL_INSTRUCTION='"0"'
AVR_TIDY = $(CROSS_TIDY) --target=avr -isystem /usr/lib/avr/include -DRQ_ROM= -Wno-avr-rtlib-linking-quirks

$(BUILD)/lint/boards/%.c.ok $(BUILD)/lint/tests/boards/firmware/%.c.ok: \
    TIDY_FLAGS = $(CROSS_TIDY) --target=thumbv6m-none-eabi
$(BUILD)/lint/firmware/worker.c.ok $(BUILD)/lint/firmware/main.c.ok: \
    TIDY_FLAGS += -DBOARD_NAME='"any"' -DBOARD_HAS_POOL=1
$(BUILD)/lint/boards/uno/%.c.ok: TIDY_FLAGS = $(AVR_TIDY) -mmcu=atmega328p
$(BUILD)/lint/boards/attiny85/%.c.ok: TIDY_FLAGS = $(AVR_TIDY) -mmcu=attiny85
$(BUILD)/lint/boards/native/%.c.ok: TIDY_FLAGS = $(HOST_FLAGS) -DPOOL_SIZE=4
$(BUILD)/lint/boards/emulators/%.c.ok: TIDY_FLAGS = $(HOST_FLAGS) \
    $(patsubst -I%,-isystem %,$(shell pkg-config --cflags simavr unicorn))
