// Joins a quilt: this board traces tiles, and a PC stitches them into the picture.
//
// Wiring: just the USB cable. Close the serial monitor, and run
//
//     rayquilt render sphereflake -p /dev/ttyACM0 -o sphereflake.png
//
// The board holds the Sphereflake. One that is not an AVR takes other scenes too, by upload.
#include "settings.h"

#include "picture.h"

RayquiltWorker worker;

void setup() {
    Serial.begin(115200); // any other Stream will do, such as a WiFiClient
#if BOARD_HAS_POOL
    static uint32_t pool[2048]; // 8 KiB for uploaded scenes; give it what your board can spare
    worker.begin(Serial, picture_scene, pool, sizeof pool / sizeof *pool);
#else
    worker.begin(Serial, picture_scene);
#endif
}

void loop() {
    worker.poll();
}
