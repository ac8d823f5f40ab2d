/* A bare ATtiny85 with its factory fuses. It has no UART, so the CPU reads and drives two pins, and
 * timer 0 counts the microseconds of each bit. Registers come from avr-libc's header for the chip.
 */
#include "boards/cpu/avr.h"
#include "boards/cpu/start.h"
#include <avr/io.h>

#define RX_PIN PB3
#define TX_PIN PB4

/* A value for OSCCAL, or 0 to keep the factory's. `rayquilt image` patches it. */
extern const RQ_ROM uint8_t osccal_setting;

static void start_clock(void) {
    if (osccal_setting) {
        OSCCAL = osccal_setting;
    }
    /* The fuses divide the 8 MHz by 8. To undo that, the second write must come within 4 cycles. */
    CLKPR = _BV(CLKPCE);
    CLKPR = 0;
}

void board_start(void) {
    start_clock();
    TCCR0B = _BV(CS01);                /* a count every 8 cycles */
    PORTB = _BV(TX_PIN) | _BV(RX_PIN); /* the line rests high */
    DDRB = _BV(TX_PIN);
    PCMSK = _BV(RX_PIN);
    GIMSK = _BV(PCIE);
    MCUCR = _BV(SE); /* idle mode, which wakes within a few cycles */
}

/* Waits until a bit's time after `moment`, and gives that time. Counting from moment to moment
 * keeps the time that the code takes from adding up. */
static uint8_t await_next_bit(uint8_t moment) {
    moment = (uint8_t)(moment + (uint8_t)baud_setting);
    while ((int8_t)(TCNT0 - moment) < 0) {
    }
    return moment;
}

uint8_t board_receive(void) {
    while (bit_is_set(PINB, RX_PIN)) {
        wait_for_interrupt();
    }
    /* Waking takes a few microseconds, so a quarter of a bit more is near the bit's middle. */
    uint8_t moment = (uint8_t)(TCNT0 + (uint8_t)baud_setting / 4);
    uint8_t byte = 0;
    for (uint8_t bit = 0; bit < 8; bit++) {
        moment = await_next_bit(moment);
        byte >>= 1;
        if (bit_is_set(PINB, RX_PIN)) {
            byte |= 0x80;
        }
    }
    /* The caller has the stop bit's time to come back. */
    while (bit_is_clear(PINB, RX_PIN)) {
        wait_for_interrupt();
    }
    return byte;
}

void board_send(uint8_t byte) {
    uint8_t moment = TCNT0;
    PORTB &= (uint8_t)~_BV(TX_PIN);
    for (uint8_t bit = 0; bit < 9; bit++) {
        moment = await_next_bit(moment);
        if (byte & 1) {
            PORTB |= _BV(TX_PIN);
        } else {
            PORTB &= (uint8_t)~_BV(TX_PIN);
        }
        byte = (uint8_t)(byte >> 1 | 0x80); /* the ninth is the stop bit */
    }
    await_next_bit(moment);
}
