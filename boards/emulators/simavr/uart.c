#include "boards/emulators/host.h"
#include "boards/emulators/simavr/line.h"
#include <avr_uart.h>
#include <string.h>

/* So many looks in a row, each within so many cycles of the last, are a loop that waits. */
#define POLLING_LOOKS 4
#define POLLING_CYCLES 12

static avr_uart_t *uart;
static unsigned looks;

/* simavr works this out anew when the firmware sets the rate. */
static void take_no_time(void) {
    uart->cycles_per_byte = 1;
}

static avr_cycle_count_t end_delivery(avr_t *avr, avr_cycle_count_t now, void *context) {
    (void)avr, (void)now;
    struct line *line = context;
    line->busy = false;
    return 0;
}

static void deliver(struct line *line, uint8_t byte) {
    take_no_time();
    avr_raise_irq(uart->io.irq + UART_IRQ_INPUT, byte);
    line->busy = true;
    line->polled = false;
    looks = 0;
    avr_cycle_timer_register(uart->io.avr, 2, end_delivery, line);
}

static void on_output(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq, (void)context;
    take_no_time();
    host_send((uint8_t)value);
}

/* The chip has read the status and found no byte. It may just be waiting to send one. */
static void on_look(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq, (void)value;
    static avr_cycle_count_t last_look;
    struct line *line = context;
    avr_t *avr = uart->io.avr;
    bool again = avr->cycle - last_look <= POLLING_CYCLES && avr_regbit_get(avr, uart->udrc.raised);
    looks = again ? looks + 1 : 0;
    last_look = avr->cycle;
    line->polled = looks >= POLLING_LOOKS;
}

struct line *uart_connect(avr_t *avr) {
    static struct line line = {.deliver = deliver};
    for (avr_io_t *io = avr->io_port; io; io = io->next) {
        if (strcmp(io->kind, "uart") == 0 && ((avr_uart_t *)io)->name == '0') {
            uart = (avr_uart_t *)io;
            uart->flags = 0; /* no echo on the console, and no naps while the firmware polls */
            avr_irq_register_notify(io->irq + UART_IRQ_OUTPUT, on_output, NULL);
            avr_irq_register_notify(io->irq + UART_IRQ_OUT_XON, on_look, &line);
            return &line;
        }
    }
    return NULL;
}
