/* An Uno in simavr, with simavr's own model of an SSD1306 on Wire, and its serial line on standard
 * input and output:
 *
 *     uno SKETCH.elf MILLIVOLTS_ON_A0 LINES TRANSFERS REPORT.json
 *
 * It stops after so many lines of output or transfers to the display (0: never), or when its input
 * ends. Time on the serial line and on Wire passes as on a board. */
#include <avr_adc.h>
#include <avr_twi.h>
#include <avr_uart.h>
#include <err.h>
#include <poll.h>
#include <sim_elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <parts/ssd1306_virt.h>

#define CYCLES_A_BYTE 1400 /* at 115200 baud */
#define MOST_CYCLES 1000000000

static FILE *line;
static long lines_left, transfers_left;
static bool done;

static void on_output(avr_irq_t *irq, uint32_t byte, void *context) {
    (void)irq, (void)context;
    fputc((int)byte, line);
    done |= byte == '\n' && --lines_left == 0;
}

static void on_wire(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq, (void)context;
    avr_twi_msg_irq_t message = {.u.v = value};
    done |= (message.u.twi.msg & TWI_COND_STOP) && --transfers_left == 0;
}

static avr_irq_t *irq_of(avr_t *avr, uint32_t part, int index) {
    return avr_io_getirq(avr, part, index);
}

static avr_cycle_count_t tend_line(avr_t *avr, avr_cycle_count_t now, void *context) {
    (void)context;
    uint8_t byte = 0;
    fflush(line);
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0) {
        return now + (avr_cycle_count_t)20 * CYCLES_A_BYTE;
    }
    done |= read(STDIN_FILENO, &byte, 1) != 1;
    avr_raise_irq(irq_of(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), byte);
    return now + (avr_cycle_count_t)2 * CYCLES_A_BYTE;
}

static void report(const char *path, const avr_t *avr, const ssd1306_t *oled, unsigned statics) {
    unsigned untouched = avr->ioend + 1U + statics;
    while (avr->data[untouched] == 0xA5) {
        untouched++;
    }
    FILE *file = fopen(path, "w");
    if (!file) {
        err(EXIT_FAILURE, "%s", path);
    }
    fprintf(file, "{\"cycles\": %lu, \"ram\": %u, \"lit\": %d, \"pages\": \"",
            (unsigned long)avr->cycle, statics + avr->ramend + 1 - untouched,
            oled->flags >> SSD1306_FLAG_DISPLAY_ON & 1);
    for (size_t i = 0; i < sizeof oled->vram; i++) {
        fprintf(file, "%02x", ((const uint8_t *)oled->vram)[i]);
    }
    fputs("\"}\n", file);
    fclose(file);
}

int main(int argc, char **argv) {
    static elf_firmware_t sketch;
    static ssd1306_t oled;
    line = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO); /* simavr talks there */
    if (argc != 6 || elf_read_firmware(argv[1], &sketch) != 0) {
        errx(2, "usage: uno SKETCH.elf MILLIVOLTS_ON_A0 LINES TRANSFERS REPORT.json");
    }
    lines_left = strtol(argv[3], NULL, 10);
    transfers_left = strtol(argv[4], NULL, 10);

    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    sketch.frequency = 16000000;
    sketch.vcc = sketch.avcc = 5000;
    avr_load_firmware(avr, &sketch);
    for (unsigned address = avr->ioend + 1U; address <= avr->ramend; address++) {
        avr->data[address] = 0xA5;
    }
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &(uint32_t){0});
    avr_irq_register_notify(irq_of(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_output, 0);
    avr_raise_irq(irq_of(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0),
                  (uint32_t)strtol(argv[2], NULL, 10));
    ssd1306_init(avr, &oled, SSD1306_VIRT_COLUMNS, 8 * SSD1306_VIRT_PAGES);
    ssd1306_connect_twi(&oled, &(ssd1306_wiring_t){.reset = {'B', 3}});
    avr_irq_register_notify(irq_of(avr, AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_wire, NULL);
    avr_cycle_timer_register(avr, CYCLES_A_BYTE, tend_line, NULL);

    while (!done) {
        int state = avr_run(avr);
        if (state == cpu_Crashed || state == cpu_Done || avr->cycle > MOST_CYCLES) {
            errx(EXIT_FAILURE, "the sketch has crashed or stalled, at %#x", avr->pc);
        }
    }
    fflush(line);
    report(argv[5], avr, &oled, sketch.datasize + sketch.bsssize);
    return EXIT_SUCCESS;
}
