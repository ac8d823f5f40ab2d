/* As much of Arduino's interface as the examples use, for CPUs whose cores Debian lacks. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define F(text) (text)
#define HEX 16
#define A0 14

struct Stream {
    void begin(uint32_t);
    int available();
    int read();
    size_t write(uint8_t);
    size_t write(const uint8_t *, size_t);
    template <class... Values> void print(Values...);
    template <class... Values> void println(Values...);
};

extern Stream Serial;

int analogRead(uint8_t);
uint32_t millis();
void delay(uint32_t);
void yield();
