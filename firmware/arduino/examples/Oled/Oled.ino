// The Sphereflake, 7,381 mirrored spheres, on a 128x64 OLED with an SSD1306.
//
// Wiring, on an Uno:  GND to GND,  VCC to 5V (3.3V on a 3.3 V board),  SDA to A4,  SCL to A5.
//
// There is no frame buffer: each few columns go to the display as soon as they are traced.
#include "settings.h"

#include "picture.h"
#include "ssd1306.h"

Rayquilt tracer;

// The first picture is of squares this wide. Try 1, 2 or 8.
uint8_t grain = 4;

void setup() {
    oledBegin();
    tracer.begin(picture_scene, picture_job, grain);
}

void loop() {
    bool busy = tracer.pages<8>(oledDraw);
    if (!busy && grain > 1) {
        grain = 1;
        tracer.begin(picture_scene, picture_job, grain);
    }

    // Your own work can go here, between two slices of the picture.
}
