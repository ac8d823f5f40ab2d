/* See Arduino.h. */
#pragma once

#include "Arduino.h"

struct TwoWire : Stream {
    void begin();
    void setClock(uint32_t);
    void beginTransmission(uint8_t);
    uint8_t endTransmission();
};

extern TwoWire Wire;
