/* Arduino Uno: an ATmega328P whose fuses select its 16 MHz resonator, and whose USART leads to the
 * USB interface chip. The Nano is the same, and so is the Mega but for its ATmega2560. Registers
 * come from avr-libc's header for the chip. */
#include "boards/cpu/avr.h"
#include "boards/cpu/start.h"
#include <avr/io.h>

/* The LED marked L. */
#ifdef __AVR_ATmega2560__
#define LED_PIN PB7
#else
#define LED_PIN PB5
#endif

void board_start(void) {
    DDRB = _BV(LED_PIN);
    UCSR0A = _BV(U2X0);
    UBRR0 = (uint16_t)baud_setting;
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UCSR0B = _BV(RXEN0) | _BV(TXEN0) | _BV(RXCIE0); /* which also takes over the two pins */
    SMCR = _BV(SE);                                 /* idle mode, in which the USART runs */
}

uint8_t board_receive(void) {
    PORTB |= _BV(LED_PIN);
    while (bit_is_clear(UCSR0A, RXC0)) {
        wait_for_interrupt();
    }
    PORTB &= (uint8_t)~_BV(LED_PIN);
    return UDR0; /* which also clears overrun and framing errors */
}

bool board_can_receive(void) {
    return bit_is_set(UCSR0A, RXC0);
}

void board_send(uint8_t byte) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}
