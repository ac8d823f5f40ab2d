// A ball that hops and changes colour, on a 160x128 colour display with an ST7735.
// The scene is picture.lua. Install "Adafruit ST7735 and ST7789 Library" first.
//
// Wiring, on an Uno:
//   GND to GND,  VCC and LED to the supply that your module asks for,
//   SCK to 13,  SDA (MOSI) to 11,  CS to 10,  RESET to 9,  A0 (DC) to 8.
// A module without level shifters needs 3.3 V signals.
//
// Any display with Adafruit GFX's fillRect() will do in its place.
#include "settings.h"

#include "picture.h"
#include <Adafruit_ST7735.h>

Adafruit_ST7735 tft(10, 8, 9); // CS, DC, RESET
Rayquilt tracer;

// The scene stays in flash. What can change has a copy here.
rq_editor scene;
uint32_t changes[PICTURE_EDIT_WORDS];
rq_milli phase = 0; // like all the numbers below, in thousandths

void setup() {
    tft.initR(INITR_BLACKTAB); // try INITR_GREENTAB if edges or colours are wrong
    tft.setRotation(1);
    rq_edit(&scene, &picture_layout, changes, PICTURE_EDIT_WORDS);
}

void loop() {
    // Fifty pixels at a time, so that loop() stays responsive.
    if (tracer.drawColor(tft, 50)) {
        return;
    }

    // There is nothing left to draw, so begin the next picture, in squares of 8 pixels at first.
    uint16_t height = rq_sin(phase, 1000);
    rq_move_to(&scene, picture_ball, {-1200, -600, 600 + height});
    rq_recolor(&scene, picture_ball, {1000, height, 100});
    tracer.begin(scene, tft.width(), tft.height(), 8);
    phase = (phase + 30000) % 180000;
}
