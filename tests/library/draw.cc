/* A stranger's C++ program: draws picture.h to standard output or, on an AVR, to its UART. */
#include "picture.h"

#ifdef __AVR__
#include <avr/io.h>

static void put(uint8_t byte) {
    UCSR0B = 1 << TXEN0;
    while (!(UCSR0A & 1 << UDRE0)) {
    }
    UDR0 = byte;
}
#elif __STDC_HOSTED__
#include <cstdio>

static void put(uint8_t byte) {
    std::putchar(byte);
}
#else
static void put(uint8_t byte) {
    *reinterpret_cast<volatile uint8_t *>(0x40000000) = byte;
}
#endif

static rq_workspace work;

extern "C" int draw() {
    if (rq_start(&work, picture_scene, &picture_job) != RQ_OK) {
        return 1;
    }
    for (uint16_t y = 0; y < work.job.height; y++) {
        for (uint16_t x = 0; x < work.job.width; x++) {
            for (uint8_t value : rq_render_pixel(&work, x, y)->channel) {
                put(value);
            }
        }
    }
    return 0;
}

#if __STDC_HOSTED__
int main() {
    int status = draw();
#ifdef __AVR__
    for (;;) {
    }
#endif
    return status;
}
#endif
