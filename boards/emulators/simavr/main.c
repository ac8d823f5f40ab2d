/* Runs an AVR image in libsimavr, with its serial line on standard input and output. It blocks
 * while the chip sleeps, and ends when the chip sleeps on a closed line. */
#include "boards/emulators/host.h"
#include "boards/emulators/report.h"
#include "boards/emulators/simavr/line.h"
#include <err.h>
#include <getopt.h>
#include <sim_hex.h>
#include <stdio.h>
#include <stdlib.h>

#define USAGE                                                                                      \
    "usage: rayquilt-simavr --mcu NAME --clock HERTZ [--ram BYTES] [--pins BAUD]\n"                \
    "                       [--report FILE.json] IMAGE.hex"
#define FLASH_LIMIT 0x40000 /* the most that any of the chips has */

struct options {
    const char *mcu, *image, *report;
    uint32_t clock, ram, pins_baud;
};

/* Cycles in which the chip slept or a byte was on the wire are left out. */
static uint64_t cycles_at[FLASH_LIMIT / 2];

static uint32_t parse_number(const char *text) {
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 0);
    if (*end || number == 0 || number > UINT32_MAX) {
        errx(2, "'%s' is not a positive number\n" USAGE, text);
    }
    return (uint32_t)number;
}

static struct options parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"mcu", required_argument, NULL, 'm'},    {"clock", required_argument, NULL, 'c'},
        {"ram", required_argument, NULL, 'r'},    {"pins", required_argument, NULL, 'p'},
        {"report", required_argument, NULL, 'o'}, {0}};
    struct options options = {0};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == 'm') {
            options.mcu = optarg;
        } else if (letter == 'c') {
            options.clock = parse_number(optarg);
        } else if (letter == 'r') {
            options.ram = parse_number(optarg);
        } else if (letter == 'p') {
            options.pins_baud = parse_number(optarg);
        } else if (letter == 'o') {
            options.report = optarg;
        } else {
            errx(2, USAGE);
        }
    }
    if (!options.mcu || !options.clock || optind != argc - 1) {
        errx(2, USAGE);
    }
    options.image = argv[optind];
    return options;
}

static void load_image(avr_t *avr, const char *path) {
    ihex_chunk_p chunks = NULL;
    int count = read_ihex_chunks(path, &chunks);
    if (count <= 0) {
        errx(EXIT_FAILURE, "%s is not an Intel HEX file", path);
    }
    for (int i = 0; i < count; i++) {
        if ((uint64_t)chunks[i].baseaddr + chunks[i].size > avr->flashend + 1) {
            errx(EXIT_FAILURE, "%s does not fit the flash of an %s", path, avr->mmcu);
        }
        avr_loadcode(avr, chunks[i].data, chunks[i].size, chunks[i].baseaddr);
    }
    free_ihex_chunks(chunks);
}

/* Left to itself, simavr sleeps in real time. */
static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr, (void)cycles;
}

static avr_t *make_chip(const struct options *options) {
    avr_t *avr = avr_make_mcu_by_name(options->mcu);
    if (!avr || avr_init(avr) != 0 || avr->flashend >= FLASH_LIMIT) {
        errx(EXIT_FAILURE, "cannot emulate an %s", options->mcu);
    }
    avr->frequency = options->clock;
    avr->sleep = skip_sleep;
    if (options->ram && options->ram < (uint32_t)(avr->ramend - avr->ioend)) {
        avr->ramend = (uint16_t)(avr->ioend + options->ram); /* simavr stops at a byte beyond */
    }
    load_image(avr, options->image);
    return avr;
}

static void step(avr_t *avr, const struct line *line) {
    avr_flashaddr_t address = avr->pc;
    avr_cycle_count_t before = avr->cycle;
    bool working = avr->state == cpu_Running && !line->busy;
    int state = avr_run(avr);
    if (state == cpu_Crashed) {
        errx(EXIT_FAILURE, "the firmware crashed at address %#x", address);
    }
    if (working && state == cpu_Running) {
        cycles_at[address / 2] += avr->cycle - before;
    }
}

static void run(avr_t *avr, struct line *line) {
    while (avr->state != cpu_Done) {
        if ((avr->state == cpu_Sleeping || line->polled) && !line->busy) {
            int byte = host_receive();
            if (byte == EOF) {
                return;
            }
            line->deliver(line, (uint8_t)byte);
        }
        step(avr, line);
    }
}

/* The working cycles in all and by byte address, and the I/O registers by data address. */
static void write_report(const avr_t *avr, const char *path) {
    FILE *file = report_open(path, "cycles", 0, cycles_at, FLASH_LIMIT / 2);
    fputs("\"registers\": [", file);
    for (unsigned address = 0; address <= avr->ioend; address++) {
        fprintf(file, "%s%u", address ? ", " : "", avr->data[address]);
    }
    fputs("]", file);
    report_close(file, path);
}

int main(int argc, char **argv) {
    struct options options = parse_options(argc, argv);
    host_open();
    avr_t *avr = make_chip(&options);
    struct line *line =
        options.pins_baud ? pins_connect(avr, options.pins_baud) : uart_connect(avr);
    if (!line) {
        errx(2, "an %s has no UART: give --pins BAUD", options.mcu);
    }
    run(avr, line);
    if (options.report) {
        write_report(avr, options.report);
    }
    return EXIT_SUCCESS;
}
