#include "host/schedule/tile_code.h"

#include <string.h>

struct bit_reader {
    const uint8_t *next, *end;
    unsigned bits, count;
};

/* At most eight. */
static unsigned read_bits(struct bit_reader *reader, unsigned count) {
    if (reader->count < count) {
        reader->bits |= (reader->next < reader->end ? *reader->next++ : 0U) << reader->count;
        reader->count += 8;
    }
    unsigned bits = reader->bits & ((1U << count) - 1);
    reader->bits >>= count;
    reader->count -= count;
    return bits;
}

static unsigned read_change(struct bit_reader *reader, unsigned width) {
    unsigned folded = read_bits(reader, width);
    return folded >> 1 ^ -(folded & 1);
}

void tile_decode(const uint8_t *code, size_t size, rq_pixel pixels[RQ_TILE_PIXELS]) {
    struct bit_reader reader = {.next = code + sizeof *pixels, .end = code + size};
    memcpy(pixels, code, sizeof *pixels);
    for (unsigned at = 1; at < RQ_TILE_PIXELS; at++) {
        const uint8_t *before = pixels[wire_neighbour(at)].channel;
        unsigned width = read_bits(&reader, 1) ? read_bits(&reader, 3) + 1 : 0;
        unsigned green = read_change(&reader, width);
        unsigned red = green + read_change(&reader, width);
        unsigned blue = green + read_change(&reader, width);
        pixels[at] = (rq_pixel){{(uint8_t)(before[0] + red), (uint8_t)(before[1] + green),
                                 (uint8_t)(before[2] + blue)}};
    }
}
