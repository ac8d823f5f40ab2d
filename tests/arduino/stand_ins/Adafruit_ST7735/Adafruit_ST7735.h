/* Stands in for Adafruit's library: a small display that prints each rectangle as a line. */
#pragma once

#include <Arduino.h>

#define INITR_BLACKTAB 2

struct Adafruit_ST7735 {
    Adafruit_ST7735(int8_t, int8_t, int8_t) {
    }
    void initR(uint8_t) {
        Serial.begin(2000000);
    }
    void setRotation(uint8_t) {
    }
    int16_t width() const {
        return 30;
    }
    int16_t height() const {
        return 22;
    }
    void fillRect(int16_t x, int16_t y, int16_t width, int16_t height, uint16_t color) {
        const uint16_t fields[] = {uint16_t(x), uint16_t(y), uint16_t(width), uint16_t(height),
                                   color};
        for (uint16_t field : fields) {
            Serial.print(field, HEX);
            Serial.print(' ');
        }
        Serial.println();
    }
};
