/* The emulated chip's serial line. */
#ifndef BOARDS_EMULATORS_SIMAVR_LINE_H
#define BOARDS_EMULATORS_SIMAVR_LINE_H

#include <sim_avr.h>
#include <stdbool.h>
#include <stddef.h>

struct line {
    /* Hands the chip a byte. Called only while it sleeps or polls, and the line is not busy. */
    void (*deliver)(struct line *line, uint8_t byte);
    bool busy;   /* a byte is on its way, so the chip's cycles are spent waiting */
    bool polled; /* the chip does nothing but look for a byte */
};

/* USART 0, with no time on the wire. NULL if the chip has none. */
struct line *uart_connect(avr_t *avr);

/* PB3 into the chip and PB4 out of it, with the timing of a real line: 8 bits, 1 stop bit. */
struct line *pins_connect(avr_t *avr, uint32_t baud);

#endif
