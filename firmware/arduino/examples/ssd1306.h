/* Just enough to light a 128x64 SSD1306 over Wire, without a frame buffer. */
#pragma once

#include <Wire.h>

const uint8_t OLED_ADDRESS = 0x3C; /* some modules have 0x3D */

inline void oledSend(uint8_t control, const uint8_t *bytes, uint8_t count) {
    Wire.beginTransmission(OLED_ADDRESS);
    Wire.write(control);
    Wire.write(bytes, count);
    Wire.endTransmission();
}

/* Up to 31 columns of a page: an Uno's Wire sends 32 bytes at once. */
inline void oledDraw(const rq_area &area, const uint8_t *columns) {
    const uint8_t place[] = {uint8_t(0xB0 | area.y / 8), uint8_t(area.x % 16),
                             uint8_t(0x10 | area.x / 16)};
    oledSend(0x00, place, sizeof place);
    oledSend(0x40, columns, uint8_t(area.width));
}

inline void oledBegin() {
    const uint8_t start[] = {
        0xAE,       /* off */
        0x20, 0x02, /* addressed by pages */
        0xA1, 0xC8, /* upright, with the pins on top */
        0x8D, 0x14, /* its own charge pump */
    };
    const uint8_t on = 0xAF;
    const uint8_t dark[16] = {};
    Wire.begin();
    Wire.setClock(400000);
    delay(100); /* for its reset */
    oledSend(0x00, start, sizeof start);
    for (uint16_t y = 0; y < 64; y += 8) {
        for (uint16_t x = 0; x < 128; x += sizeof dark) {
            oledDraw(rq_area{x, y, sizeof dark, 8}, dark);
        }
    }
    oledSend(0x00, &on, 1);
}
