#include "host/scene/formats/mesh/scalar.h"

#include <stddef.h>
#include <stdint.h>

double scalar_read(const char *bytes, struct scalar_type type) {
    uint64_t bits = 0;
    uint64_t range = 1;
    for (size_t i = 0; i < type.size; i++) {
        bits = bits << 8 | (uint8_t)bytes[type.big_endian ? i : type.size - 1 - i];
        range <<= 8;
    }
    if (type.kind != SCALAR_FLOAT) {
        const bool negative = type.kind == SCALAR_SIGNED && bits >= range / 2;
        return negative ? -(double)(range - bits) : (double)bits;
    }
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type.size == sizeof narrow ? narrow.value : wide.value;
}
