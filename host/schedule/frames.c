#include "host/schedule/frames.h"

#include "core/math/crc.h"
#include "host/base/memory.h"
#include "host/schedule/tile_code.h"
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the wire's structures are copied whole");

#define CONTENTS(member) sizeof(((struct answer *)NULL)->member)

static const struct shape {
    uint8_t kind;
    size_t contents;
} shapes[] = {
    {WIRE_TILE, CONTENTS(tile)},   {WIRE_GREETING, CONTENTS(greeting)},
    {WIRE_WANT, CONTENTS(offset)}, {WIRE_RECEIPT, CONTENTS(token)},
    {WIRE_FAULT, CONTENTS(fault)},
};

static uint32_t check_of(uint32_t crc, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count; at++) {
        crc = rq_crc_add(crc, bytes[at]);
    }
    return ~crc;
}

static void append_escaped(struct request_frame *frame, uint8_t byte) {
    bool would_cancel = byte == WIRE_CANCEL && frame->request.kind == FRAME_PAGE;
    if (byte == WIRE_FLAG || byte == WIRE_ESCAPE || would_cancel) {
        frame->bytes[frame->size++] = WIRE_ESCAPE;
        byte ^= WIRE_ESCAPED_BIT;
    }
    frame->bytes[frame->size++] = byte;
}

void frame_encode(struct request_frame *frame, const void *body, size_t body_size) {
    struct wire_request *request = &frame->request;
    uint8_t plain[sizeof *request + WIRE_MAX_PART];
    size_t size = request->kind == WIRE_HELLO ? WIRE_HELLO_BYTES : sizeof *request + body_size;
    memcpy(plain, request, sizeof *request);
    if (body_size > 0) {
        memcpy(plain + sizeof *request, body, body_size);
    }
    request->check = check_of(RQ_CRC_START, plain + WIRE_CHECK_BYTES, size - WIRE_CHECK_BYTES);
    memcpy(plain, &request->check, WIRE_CHECK_BYTES);

    frame->size = 0;
    frame->bytes[frame->size++] = WIRE_FLAG;
    for (size_t at = 0; at < size; at++) {
        append_escaped(frame, plain[at]);
    }
    frame->bytes[frame->size++] = WIRE_FLAG;
}

struct request_frame frame_page(const rq_scene *scene, uint32_t offset, uint32_t tile_seed) {
    struct __attribute__((packed)) {
        uint8_t kind;
        uint32_t offset;
        uint8_t page[RQ_PAGE_BYTES];
        uint32_t check;
    } exchange = {.kind = WIRE_WANT, .offset = offset};
    const uint8_t *bytes = (const uint8_t *)&exchange;
    memcpy(exchange.page, (const uint8_t *)scene + offset, RQ_PAGE_BYTES);
    exchange.check = check_of(tile_seed, bytes, sizeof exchange - WIRE_CHECK_BYTES);

    struct request_frame frame = {
        .request = {.kind = FRAME_PAGE, .offset = offset}, .size = 1, .bytes = {WIRE_FLAG}};
    for (const uint8_t *byte = exchange.page; byte < bytes + sizeof exchange; byte++) {
        append_escaped(&frame, *byte);
    }
    return frame;
}

/* An Arduino restarts when its port opens, so its bootloader hears the first hellos, from any byte
 * on. These bytes mean something to it: the commands of STK500 that Optiboot and its forerunner
 * know ('d' erases a page), their terminator, and the start of the Mega's frames and monitor. And
 * a hello that asks after a run must not call it off. */
static bool is_harmless(const struct request_frame *hello) {
    static const char commands[] = "01@ABEPQRUVdtuv \x1B!";
    for (size_t at = 0; at < hello->size; at++) {
        uint8_t byte = hello->bytes[at];
        if (byte == WIRE_CANCEL || memchr(commands, byte, sizeof commands - 1)) {
            return false;
        }
    }
    return true;
}

uint8_t frame_next_token(uint8_t token) {
    struct request_frame hello = {.request = {.kind = WIRE_HELLO, .token = token}};
    do {
        hello.request.token = (uint8_t)(hello.request.token % UINT8_MAX + 1);
        frame_encode(&hello, NULL, 0);
    } while (!is_harmless(&hello));
    return hello.request.token;
}

/* STK500 version 2: start, sequence number, length, token, LEAVE_PROGMODE_ISP, and the XOR of all.
 * None of them is a command to the other bootloaders. The flag ends it for a worker. */
struct request_frame frame_dismissal(void) {
    return (struct request_frame){.request = {.kind = FRAME_DISMISSAL},
                                  .size = 8,
                                  .bytes = {0x1B, 0x01, 0x00, 0x01, 0x0E, 0x11, 0x04, WIRE_FLAG}};
}

static bool ends_with(const struct decoder *decoder, const uint8_t *bytes, size_t count) {
    return decoder->count >= count &&
           memcmp(decoder->bytes + decoder->count - count, bytes, count) == 0;
}

bool decoder_is_at_greeting(const struct decoder *decoder) {
    const uint8_t start[] = {WIRE_GREETING, decoder->token, RQ_OK};
    return ends_with(decoder, start, sizeof start);
}

/* Pixels may spell a pulse. Only one with the token in hand is taken out of them, so such a tile
 * gets through when it is asked for again. */
static bool take_pulse(struct decoder *decoder, struct answer *answer) {
    if (decoder->count < WIRE_PULSE_BYTES) {
        return false;
    }
    uint8_t token = decoder->bytes[decoder->count - WIRE_PULSE_BYTES + 1];
    const uint8_t pulse[] = {WIRE_PULSE, token, (uint8_t)~token, (uint8_t)~WIRE_PULSE};
    if (!ends_with(decoder, pulse, sizeof pulse)) {
        return false;
    }
    decoder->count -= token == decoder->token ? sizeof pulse : 0;
    *answer = (struct answer){.kind = WIRE_PULSE, .token = token};
    return true;
}

/* The start of the answer of this shape that the decoder's bytes end with, or NULL. */
static const uint8_t *find_answer(const struct decoder *decoder, const struct shape *shape,
                                  uint32_t tile_seed) {
    size_t size = ANSWER_BYTES(shape->contents);
    if (decoder->count < size || decoder->bytes[decoder->count - size] != shape->kind) {
        return NULL;
    }
    const uint8_t *start = decoder->bytes + decoder->count - size;
    size_t covered = size - WIRE_CHECK_BYTES;
    bool of_run =
        shape->kind == WIRE_TILE || shape->kind == WIRE_WANT || frame_is_coded_tile(shape->kind);
    uint32_t check = check_of(of_run ? tile_seed : RQ_CRC_START, start, covered);
    return memcmp(&check, start + covered, sizeof check) == 0 ? start : NULL;
}

bool frame_is_coded_tile(uint8_t kind) {
    return kind >= WIRE_CODED_TILE + WIRE_LEAST_CODE_BYTES &&
           kind <= WIRE_CODED_TILE + WIRE_MOST_CODE_BYTES;
}

static bool take_coded_tile(struct decoder *decoder, uint32_t tile_seed, struct answer *answer) {
    for (size_t code = WIRE_LEAST_CODE_BYTES;
         code <= WIRE_MOST_CODE_BYTES && ANSWER_BYTES(1 + code) <= decoder->count; code++) {
        const struct shape shape = {(uint8_t)(WIRE_CODED_TILE + code), 1 + code};
        const uint8_t *start = find_answer(decoder, &shape, tile_seed);
        if (start) {
            answer->kind = WIRE_TILE;
            answer->tile.left = start[1];
            tile_decode(start + 2, code, answer->tile.pixels);
            decoder->count = 0;
            return true;
        }
    }
    return false;
}

bool decoder_take(struct decoder *decoder, uint8_t byte, uint32_t tile_seed,
                  struct answer *answer) {
    if (decoder->count == sizeof decoder->bytes) {
        decoder->count = ANSWER_BYTES(CONTENTS(greeting));
        memmove(decoder->bytes, decoder->bytes + sizeof decoder->bytes - decoder->count,
                decoder->count);
    }
    decoder->bytes[decoder->count++] = byte;
    for (const struct shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        const uint8_t *start = find_answer(decoder, shape, tile_seed);
        if (start) {
            answer->kind = shape->kind;
            memcpy(&answer->greeting, start + 1, shape->contents);
            /* Pixels may spell a shorter answer, so only those of a run use up their bytes. */
            if (shape->kind == WIRE_TILE) {
                decoder->count = 0;
            } else if (shape->kind == WIRE_WANT) {
                decoder->count -= WANT_ANSWER_BYTES;
            }
            return true;
        }
    }
    return take_coded_tile(decoder, tile_seed, answer) || take_pulse(decoder, answer);
}
