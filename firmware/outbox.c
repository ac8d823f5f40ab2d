/* Writes a tile's bytes, in the code that wire.h describes. */
#include "firmware/outbox.h"

#include "core/math/crc.h"
#include "core/math/kernel.h"

#define HEAD_BYTES 2 /* the kind, and how many tiles are left */

typedef struct bit_writer {
    uint8_t *next;
    uint32_t bits; /* those that do not yet fill a byte */
    unsigned count;
} bit_writer;

RQ_INLINE void write_bits(bit_writer *writer, uint32_t bits, unsigned count) {
    writer->bits |= bits << writer->count;
    for (writer->count += count; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (uint8_t)writer->bits;
        writer->bits >>= 8;
    }
}

RQ_INLINE uint32_t fold(int change) {
    int8_t wrapped = (int8_t)change;
    return (uint8_t)(wrapped * 2 ^ wrapped >> 7);
}

/* Gives the code's length. It stops soon after that is too long, within the outbox's check. */
RQ_INLINE unsigned write_code(uint8_t *code, const rq_pixel *pixels) {
    bit_writer writer = {code + sizeof *pixels, 0, 0};
    *(rq_pixel *)code = *pixels;
    for (unsigned at = 1; at < RQ_TILE_PIXELS && writer.next <= code + WIRE_MOST_CODE_BYTES; at++) {
        const uint8_t *now = pixels[at].channel, *before = pixels[wire_neighbour(at)].channel;
        int change = now[1] - before[1];
        uint32_t green = fold(change);
        uint32_t red = fold(now[0] - before[0] - change), blue = fold(now[2] - before[2] - change);
        if ((green | red | blue) == 0) {
            write_bits(&writer, 0, 1);
            continue;
        }
        unsigned width = 32U - rq_leading_zeros(green | red | blue);
        write_bits(&writer, 2 * width - 1, 4);
        write_bits(&writer, (blue << width | red) << width | green, 3 * width);
    }
    write_bits(&writer, 0, 7);
    return (unsigned)(writer.next - code);
}

RQ_STEP void rq_outbox_put(rq_outbox *outbox, uint8_t left, const rq_pixel pixels[RQ_TILE_PIXELS],
                           uint32_t crc) {
    uint8_t *bytes = outbox->bytes;
    unsigned size = outbox->may_code ? write_code(bytes + HEAD_BYTES, pixels) : UINT8_MAX;
    bytes[0] = (uint8_t)(WIRE_CODED_TILE + size);
    bytes[1] = left;
    if (size > WIRE_MOST_CODE_BYTES) {
        bytes[0] = WIRE_TILE;
        for (size = 0; size < RQ_TILE_PIXELS * sizeof *pixels; size++) {
            bytes[HEAD_BYTES + size] = ((const uint8_t *)pixels)[size];
        }
    }
    uint8_t *next = bytes;
    for (; next != bytes + HEAD_BYTES + size; next++) {
        crc = rq_crc_add(crc, *next);
    }
    for (unsigned count = WIRE_CHECK_BYTES; count > 0; count--, crc >>= 8) {
        *next++ = (uint8_t)~crc;
    }
    outbox->next = 0;
    outbox->end = (uint8_t)(next - bytes);
}
