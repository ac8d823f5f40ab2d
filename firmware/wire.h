/* The bytes between host and board; docs/protocol.md gives the reasons. Every structure here is
 * sent as it lies in memory: little-endian, with no padding on any CPU.
 *
 * The hello, the greeting and their framing are the same in every release. */
#ifndef FIRMWARE_WIRE_H
#define FIRMWARE_WIRE_H

#include "core/rayquilt.h"

#define WIRE_VERSION 1

/* From host to board: a flag, a request, its body, and a flag. In between, a flag or an escape
 * travels as an escape and the byte with one bit flipped. */
#define WIRE_FLAG 0x7E
#define WIRE_ESCAPE 0x7D
#define WIRE_ESCAPED_BIT 0x20

/* Outside any request, it calls off a run that asked for pulses. */
#define WIRE_CANCEL 0x18

enum wire_request_kind {
    WIRE_HELLO = 'H',     /* ends after its token; answered by a greeting */
    WIRE_RUN = 'R',       /* its body is an rq_job; answered by tiles, or refused by a greeting */
    WIRE_CODED_RUN = 'r', /* the same, but the board may code its tiles */
    WIRE_PART = 'P',      /* its body is a part of a scene; answered by a receipt */
    WIRE_ADOPT = 'A'      /* check the pool and draw from it; answered by a greeting */
};

#define WIRE_CODED_BIT (WIRE_RUN ^ WIRE_CODED_RUN)

#define WIRE_MAX_RUN 255
#define WIRE_MAX_PART 192

/* The tiles of a run, in pixels. Each lies one step beyond the last, wrapping from the right edge
 * into the next row of tiles and from the bottom to the top, so a board never divides. */
struct wire_walk {
    uint16_t x, y;           /* the first tile's top left corner */
    uint16_t step_x, step_y; /* below the spans */
    uint16_t span_x, span_y; /* the picture's size, rounded up to whole tiles */
};

struct wire_request {
    uint32_t check; /* CRC-32 of all that follows, the body included */
    uint8_t kind;
    uint8_t token;        /* never 0; the answer repeats it */
    uint8_t count;        /* tiles of a run, bytes of a part, or 1 to adopt a scene for paging */
    uint8_t pulse_period; /* a run sends one pulse for so many of the core's; 0 for none */
    union {
        struct wire_walk walk;
        uint32_t offset; /* of a part in the scene */
        struct {
            uint32_t size;           /* of the scene to adopt; 0 goes back to the one in flash */
            uint32_t resident_check; /* for paging: rq_identity_of() the resident part alone */
        };
    };
};

#define WIRE_HELLO_BYTES 6

/* From board to host: a kind, which fixes the length, the contents, and a CRC-32 of both. Nothing
 * is escaped, so a plain tile costs the same whatever its colours. A tile's CRC starts from its
 * request's check XOR the scene's identity, and so covers scene, job and place without sending
 * them. */
enum wire_answer_kind {
    WIRE_GREETING = 0xC7,
    WIRE_TILE = 0xD4,
    WIRE_WANT = 0xDB,    /* holds the 32-bit offset of a page in the scene; see below */
    WIRE_RECEIPT = 0xD2, /* holds the part's token */
    WIRE_FAULT = 0xC6    /* holds the cause, and a 32-bit address */
};

#define WIRE_CHECK_BYTES 4

/* A want stands within a tile and is no part of it, though its CRC starts as the tile's does. The
 * board then listens for a flag, the page, and a check that goes on from where the want's ended.
 * These are escaped as a request is, and so is WIRE_CANCEL. */

/* A sign of life from a dear pixel: this byte, the run's token, and the complements of the token
 * and of this byte. It may stand within a tile, and is no part of it. */
#define WIRE_PULSE 0xD8
#define WIRE_PULSE_BYTES 4

struct wire_tile {
    uint8_t left; /* how many more the run has */
    rq_pixel pixels[RQ_TILE_PIXELS];
};

/* A coded tile has the code in place of its pixels, and its kind is this plus the code's bytes.
 *
 * The code is the first pixel, and then bits from the lowest up. Each further pixel is told by how
 * it differs from its left neighbour or, in the first column, from that above: a 0 if not at all;
 * or a 1, the width less one in three bits, and three numbers of that width. These are green's
 * change, and then red's and blue's less that, modulo 256, folded into 0, -1, 1, -2 and so on. */
#define WIRE_CODED_TILE 0x80
#define WIRE_LEAST_CODE_BYTES 4
#define WIRE_MOST_CODE_BYTES 26

static inline unsigned wire_neighbour(unsigned pixel) {
    return pixel == RQ_TILE_SIDE || pixel == 2 * RQ_TILE_SIDE ? pixel - RQ_TILE_SIDE : pixel - 1;
}

#define WIRE_NAME_BYTES 24

struct wire_firmware {
    uint16_t wire_version, picture_version, scene_version;
    uint16_t workspace_bytes;
    rq_capacity capacity;
    char board[WIRE_NAME_BYTES]; /* padded with zeros */
};

struct wire_greeting {
    uint8_t token;        /* 0 when the board has just started */
    uint8_t status;       /* the rq_status of the request that it answers */
    uint16_t stack_bytes; /* the high-water mark */
    uint32_t pool_bytes;  /* room for an uploaded scene */
    struct wire_firmware firmware;
    rq_scene scene; /* the head of the scene in use; anything, if there is none */
};

#endif
