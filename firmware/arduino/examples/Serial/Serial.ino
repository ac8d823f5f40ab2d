// A ray-traced picture in characters.
//
// Wiring: none. Open the serial monitor at 115200 baud.
//
// For a scene of your own, run `rayquilt compile mine.lua --size 64x40 -o picture.h`
// in this folder, and put the features that it lists in settings.h.
#include "settings.h"

#include "picture.h"

// From dark to bright. Turn it round for a monitor with a white background.
const char SHADES[] = " .:-=+*#%@";

Rayquilt tracer;

void setup() {
    Serial.begin(115200);
    while (!Serial) {
    }
    if (!tracer.begin(picture_scene, picture_job)) {
        Serial.println(F("settings.h lacks something that the scene needs."));
    }

    // A character is twice as high as it is wide, so every other row will do.
    for (uint16_t y = 0; y < tracer.height(); y += 2) {
        for (uint16_t x = 0; x < tracer.width(); x++) {
            rq_pixel pixel = tracer.pixel(x, y);
            Serial.print(SHADES[rq_luma(&pixel) * strlen(SHADES) / 256]);
        }
        Serial.println();
    }
}

void loop() {
}
