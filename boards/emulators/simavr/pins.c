/* A UART at the far end of two pins. Bytes that the host wrote together follow one another without
 * a pause, so firmware that is too slow between them loses them as it would on a desk. */
#include "boards/emulators/host.h"
#include "boards/emulators/simavr/line.h"
#include <avr_ioport.h>

#define RX_PIN 3
#define TX_PIN 4
#define FRAME_BITS 10
#define STOP_BIT (1U << (FRAME_BITS - 1))

struct frame {
    unsigned bits; /* start bit lowest */
    unsigned next; /* the bit whose turn it is */
    bool active;
};

static struct line line;
static avr_t *chip;
static avr_irq_t *rx_pin;
static avr_cycle_count_t bit_cycles;
static struct frame inward, outward;
static unsigned tx_level = 1;

static void set_active(struct frame *frame, bool active) {
    frame->active = active;
    line.busy = inward.active || outward.active;
}

/* Also overrules the pull-up, which simavr would apply at each write to the port. */
static void drive(unsigned level) {
    avr_ioport_external_t outside = {.name = 'B', .mask = 1 << RX_PIN};
    outside.value = level ? 1 << RX_PIN : 0;
    avr_ioctl(chip, AVR_IOCTL_IOPORT_SET_EXTERNAL('B'), &outside);
    avr_raise_irq(rx_pin, level);
}

static void load(unsigned byte) {
    inward.bits = byte << 1 | STOP_BIT;
    inward.next = 0;
}

static avr_cycle_count_t drive_next_bit(avr_t *avr, avr_cycle_count_t now, void *context) {
    (void)avr, (void)context;
    if (inward.next == FRAME_BITS) {
        if (!host_has_more()) {
            set_active(&inward, false);
            return 0;
        }
        load((unsigned)host_receive());
    }
    drive(inward.bits >> inward.next++ & 1);
    return now + bit_cycles;
}

static void deliver(struct line *self, uint8_t byte) {
    (void)self;
    load(byte);
    set_active(&inward, true);
    avr_cycle_timer_register(chip, bit_cycles, drive_next_bit, NULL);
}

static avr_cycle_count_t sample_next_bit(avr_t *avr, avr_cycle_count_t now, void *context) {
    (void)avr, (void)context;
    outward.bits |= tx_level << outward.next++;
    if (outward.next < FRAME_BITS) {
        return now + bit_cycles;
    }
    if ((outward.bits & (STOP_BIT | 1)) == STOP_BIT) {
        host_send((uint8_t)(outward.bits >> 1));
    }
    set_active(&outward, false);
    return 0;
}

static void on_tx_change(avr_irq_t *irq, uint32_t value, void *context) {
    (void)irq, (void)context;
    bool fell = tx_level && !(value & 1);
    tx_level = value & 1;
    if (fell && !outward.active) {
        outward = (struct frame){0};
        set_active(&outward, true);
        avr_cycle_timer_register(chip, bit_cycles / 2, sample_next_bit, NULL);
    }
}

struct line *pins_connect(avr_t *avr, uint32_t baud) {
    chip = avr;
    bit_cycles = (avr->frequency + baud / 2) / baud;
    rx_pin = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), RX_PIN);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), TX_PIN), on_tx_change,
                            NULL);
    drive(1);
    line.deliver = deliver;
    return &line;
}
