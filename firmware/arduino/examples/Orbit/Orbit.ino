// A camera and a ball that a potentiometer steers, on a 128x64 OLED with an SSD1306.
// The scene is in world.h. The serial monitor, at 115200 baud, shows the frames a second.
//
// Wiring, on an Uno:
//   OLED           GND to GND,  VCC to 5V,  SDA to A4,  SCL to A5
//   potentiometer  its ends to GND and 5V,  its middle to A0
// On a 3.3 V board, use 3.3V in place of 5V.
#include "settings.h"

#include "ssd1306.h"
#include "world.h"

// 2 is four times as fast, and half as sharp.
const uint8_t GRAIN = 1;

Rayquilt tracer;

void setup() {
    Serial.begin(115200);
    oledBegin();
    buildWorld();
}

void loop() {
    uint32_t start = millis();
    steerWorld(analogRead(A0) * 352L); // 0 to 1023 makes a whole turn

    if (!tracer.begin(world, 128, 64, GRAIN)) {
        Serial.println(F("Something in world.h is out of range, or has no room."));
        delay(1000);
        return;
    }
    while (tracer.pages<16>(oledDraw)) {
    }

    // Floats would take 2 KB of an Uno's flash.
    uint32_t thousandths = 1000000 / (millis() - start + 1);
    Serial.print(thousandths / 1000);
    Serial.print('.');
    for (uint16_t place = 100; place > 0; place /= 10) {
        Serial.print(thousandths / place % 10);
    }
    Serial.println(F(" frames a second"));
}
