#include "boards/emulators/unicorn/machine.h"

#include "boards/emulators/host.h"
#include "boards/emulators/unicorn/cpu.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_BYTES 0x1000
#define MOST_REGISTERS 256
#define RAM_AT_POWER_UP 0xD6 /* zeros would hide a variable that start-up forgot */
#define NO_ADDRESS UINT32_MAX

enum broken_clock broken_clock;

static const struct chip *chip;
static uc_engine *engine;
static uint8_t *ram;
static uint32_t values[MOST_REGISTERS];
static struct outcome outcome;
static enum {
    RUNNING,
    RESTARTING,
    ENDED
} state;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        err(EXIT_FAILURE, "calloc");
    }
    return memory;
}

static void check(uc_err error) {
    if (error != UC_ERR_OK) {
        errx(EXIT_FAILURE, "Unicorn: %s", uc_strerror(error));
    }
}

/* What a model may ask for */

static size_t index_of(uint32_t address) {
    for (size_t index = 0; chip->registers[index].name; index++) {
        if (chip->registers[index].address == address) {
            return index;
        }
    }
    errx(EXIT_FAILURE, "the firmware uses %#x, where the model of the %s has no register", address,
         chip->name);
}

uint32_t *kept(uint32_t address) {
    return &values[index_of(address)];
}

void insist(bool condition, const char *mistake) {
    if (!condition) {
        errx(EXIT_FAILURE, "the firmware %s", mistake);
    }
}

void listen_to_host(void) {
    if (!chip->holds_byte() && host_can_receive()) {
        chip->receive((uint8_t)host_receive());
    }
}

void restart_chip(void) {
    state = RESTARTING;
    uc_emu_stop(engine);
}

/* Waiting for the host */

static void await_byte(void) {
    int byte = host_receive();
    if (byte == EOF) {
        state = ENDED;
        uc_emu_stop(engine);
    } else {
        chip->receive((uint8_t)byte);
    }
}

/* The register that was read last, and the firmware's whole state just then. */
static struct {
    uint32_t address;
    uint32_t registers[CPU_REGISTERS];
    uint8_t *ram;
    bool has_ram;
} last_look;

/* Whether the firmware is back where it was at its last look, so that only a byte can move it on.
 * Then the PC need not spin with it. */
static bool is_polling(uint32_t address) {
    uint32_t registers[CPU_REGISTERS];
    for (size_t i = 0; i < CPU_REGISTERS; i++) {
        registers[i] = cpu_register(engine, chip->cpu->registers[i]);
    }
    bool alike = address == last_look.address &&
                 memcmp(registers, last_look.registers, sizeof registers) == 0;
    if (alike && last_look.has_ram && memcmp(ram, last_look.ram, chip->ram.size) == 0) {
        return true;
    }
    last_look.address = address;
    memcpy(last_look.registers, registers, sizeof registers);
    last_look.has_ram = alike;
    if (alike) {
        memcpy(last_look.ram, ram, chip->ram.size);
    }
    return false;
}

/* Registers */

static uint32_t register_at(const struct region *window, uint64_t offset, unsigned size) {
    uint32_t address = window->address + (uint32_t)offset;
    const char *name = chip->registers[index_of(address)].name;
    if (size != sizeof(uint32_t)) {
        errx(EXIT_FAILURE, "the firmware uses only a part of %s", name);
    }
    return address;
}

static uint64_t on_read(uc_engine *unused, uint64_t offset, unsigned size, void *window) {
    (void)unused;
    uint32_t address = register_at(window, offset, size);
    if (state == RUNNING && is_polling(address)) {
        if (chip->holds_byte()) {
            errx(EXIT_FAILURE, "the firmware waits for ever on %s",
                 chip->registers[index_of(address)].name);
        }
        await_byte();
    }
    return chip->read(address);
}

static void on_write(uc_engine *unused, uint64_t offset, unsigned size, uint64_t value,
                     void *window) {
    (void)unused;
    last_look.address = NO_ADDRESS;
    chip->write(register_at(window, offset, size), (uint32_t)value);
    struct readings now = chip->measure();
    outcome.led_flashes += now.led_lit && !outcome.readings.led_lit;
    outcome.readings = now;
}

/* Counting. A call for each instruction would be slow, so Unicorn's blocks are counted. */

static struct block {
    uint64_t runs;
    uint32_t size;
} * blocks;

static void on_block(uc_engine *unused, uint64_t address, uint32_t size, void *nothing) {
    (void)unused, (void)nothing;
    struct block *block = &blocks[(address - chip->flash.address) / 2];
    block->runs++;
    block->size = size;
}

static uint64_t *runs_of_instructions(const uint8_t *flash) {
    uint64_t *runs = allocate(chip->flash.size / 2, sizeof *runs);
    for (uint32_t start = 0; start < chip->flash.size; start += 2) {
        const struct block *block = &blocks[start / 2];
        for (uint32_t at = start; at < start + block->size;) {
            runs[at / 2] += block->runs;
            at += chip->cpu->instruction_size((uint16_t)(flash[at] | flash[at + 1] << 8));
        }
    }
    return runs;
}

/* Running */

static size_t in_whole_pages(size_t size) {
    return (size + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
}

static void map_registers(const struct region *window) {
    if (window->size) {
        check(uc_mmio_map(engine, window->address, window->size, on_read, (void *)window, on_write,
                          (void *)window));
    }
}

static void open_engine(uint8_t *flash) {
    static const struct region peripherals = {0x40000000, 0x20000000};
    static const struct region cpus_own = {0xE0000000, 0x100000};
    check(uc_open(chip->cpu->architecture, chip->cpu->mode, &engine));
    check(uc_ctl_set_cpu_model(engine, chip->cpu->model));
    check(uc_mem_map_ptr(engine, chip->flash.address, chip->flash.size, UC_PROT_READ | UC_PROT_EXEC,
                         flash));
    check(uc_mem_map_ptr(engine, chip->ram.address, in_whole_pages(chip->ram.size),
                         UC_PROT_READ | UC_PROT_WRITE, ram));
    map_registers(&peripherals);
    map_registers(&cpus_own);
    map_registers(&chip->factory_data);
    if (blocks) {
        uc_hook hook;
        check(uc_hook_add(engine, &hook, UC_HOOK_BLOCK, on_block, NULL, chip->flash.address,
                          chip->flash.address + chip->flash.size - 1));
    }
}

static void sleep_until_a_byte(void) {
    insist(chip->byte_wakes(), "sleeps with no way to wake");
    if (!chip->holds_byte()) {
        await_byte();
    }
}

static void run_from_reset(void) {
    for (size_t index = 0; chip->registers[index].name; index++) {
        values[index] = chip->registers[index].reset;
    }
    state = RUNNING;
    for (uint32_t address = chip->cpu->reset(engine, chip); state == RUNNING;) {
        uc_err error = uc_emu_start(engine, address, NO_ADDRESS, 0, 0);
        if (error != UC_ERR_OK) {
            address = chip->cpu->fault(engine, chip, error);
        } else if (state == RUNNING) { /* Unicorn returns by itself only from a `wfi` */
            sleep_until_a_byte();
            address = chip->cpu->wake(engine);
        }
    }
}

struct outcome machine_run(const struct chip *model, uint8_t *flash, bool count_instructions) {
    chip = model;
    ram = memset(allocate(in_whole_pages(chip->ram.size), 1), RAM_AT_POWER_UP, chip->ram.size);
    last_look.ram = allocate(chip->ram.size, 1);
    blocks = count_instructions ? allocate(chip->flash.size / 2, sizeof *blocks) : NULL;
    while (state != ENDED) {
        open_engine(flash);
        run_from_reset();
        uc_close(engine);
    }
    outcome.runs = blocks ? runs_of_instructions(flash) : NULL;
    return outcome;
}
