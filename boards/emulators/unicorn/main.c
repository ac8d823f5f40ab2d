/* Runs an image on Unicorn and a model of its chip, with the serial line on standard input and
 * output. It blocks while the chip waits for a byte, and ends when it waits on a closed line. */
#include "boards/emulators/host.h"
#include "boards/emulators/report.h"
#include "boards/emulators/unicorn/flash.h"
#include "boards/emulators/unicorn/machine.h"
#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE                                                                                      \
    "usage: rayquilt-unicorn --chip nrf52833|stm32f103|ch32v003 --hex IMAGE | --bin IMAGE\n"       \
    "                        [--no-crystal | --no-pll] [--report FILE.json]"

struct options {
    const struct chip *chip;
    const char *hex, *bin, *report;
};

static const struct chip *find_chip(const char *name) {
    static const struct chip *const chips[] = {&nrf52833, &stm32f103, &ch32v003, NULL};
    for (size_t i = 0; chips[i]; i++) {
        if (strcmp(chips[i]->name, name) == 0) {
            return chips[i];
        }
    }
    errx(2, "cannot emulate a chip called '%s'\n" USAGE, name);
}

static struct options parse_options(int argc, char **argv) {
    static const struct option known[] = {{"chip", required_argument, NULL, 'c'},
                                          {"hex", required_argument, NULL, 'h'},
                                          {"bin", required_argument, NULL, 'b'},
                                          {"no-crystal", no_argument, NULL, 'x'},
                                          {"no-pll", no_argument, NULL, 'p'},
                                          {"report", required_argument, NULL, 'o'},
                                          {0}};
    struct options options = {0};
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1;) {
        if (letter == 'c') {
            options.chip = find_chip(optarg);
        } else if (letter == 'h') {
            options.hex = optarg;
        } else if (letter == 'b') {
            options.bin = optarg;
        } else if (letter == 'x' || letter == 'p') {
            broken_clock = letter == 'x' ? BROKEN_CRYSTAL : BROKEN_PLL;
        } else if (letter == 'o') {
            options.report = optarg;
        } else {
            errx(2, USAGE);
        }
    }
    if (!options.chip || !options.hex == !options.bin || optind != argc) {
        errx(2, USAGE);
    }
    return options;
}

/* The instructions in all and by address, and what could be measured on a desk. */
static void write_report(const struct outcome *outcome, const struct region *flash,
                         const char *path) {
    FILE *file = report_open(path, "instructions", flash->address, outcome->runs, flash->size / 2);
    const struct readings *readings = &outcome->readings;
    fprintf(file, "\"hertz\": %.0f, \"baud\": %.0f, \"led_lit\": %s, \"led_flashes\": %" PRIu64,
            readings->hertz, readings->baud, readings->led_lit ? "true" : "false",
            outcome->led_flashes);
    report_close(file, path);
}

int main(int argc, char **argv) {
    struct options options = parse_options(argc, argv);
    const struct region *region = &options.chip->flash;
    uint8_t *flash =
        options.hex ? flash_from_hex(region, options.hex) : flash_from_bin(region, options.bin);
    host_open();
    struct outcome outcome = machine_run(options.chip, flash, options.report != NULL);
    if (options.report) {
        write_report(&outcome, region, options.report);
    }
    free(outcome.runs);
    free(flash);
    return EXIT_SUCCESS;
}
