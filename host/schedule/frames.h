/* The host's end of firmware/wire.h: requests into bytes, and bytes into answers. */
#ifndef HOST_SCHEDULE_FRAMES_H
#define HOST_SCHEDULE_FRAMES_H

#include "firmware/wire.h"
#include <stddef.h>

#define ANSWER_BYTES(contents) (1 + (contents) + WIRE_CHECK_BYTES)
#define TILE_ANSWER_BYTES ANSWER_BYTES(sizeof(struct wire_tile))
#define WANT_ANSWER_BYTES ANSWER_BYTES(sizeof(uint32_t))
#define PAGE_EXCHANGE_BYTES (WANT_ANSWER_BYTES + ANSWER_BYTES(RQ_PAGE_BYTES)) /* and escapes */

struct request_frame {
    struct wire_request request;
    size_t size;
    uint8_t bytes[2 + 2 * (sizeof(struct wire_request) + WIRE_MAX_PART)];
};

/* Fills in the request's check and the frame's bytes. */
void frame_encode(struct request_frame *frame, const void *body, size_t body_size);

/* The next token whose hello is harmless wherever it is heard: see frames.c. */
uint8_t frame_next_token(uint8_t token);

/* Not a request, but noise to a worker: it tells a Mega's bootloader to start the firmware. */
#define FRAME_DISMISSAL 0
struct request_frame frame_dismissal(void);

/* Nor is this: the page that a want names, in the run whose tiles have this seed. */
#define FRAME_PAGE 1
struct request_frame frame_page(const rq_scene *scene, uint32_t offset, uint32_t tile_seed);

/* Such a tile becomes an answer of the kind WIRE_TILE. */
bool frame_is_coded_tile(uint8_t kind);

struct answer {
    uint8_t kind;
    union {
        struct wire_greeting greeting;
        struct wire_tile tile;
        uint8_t token;   /* of a receipt or a pulse */
        uint32_t offset; /* of the page that is wanted */
        struct __attribute__((packed)) {
            uint8_t cause;
            uint32_t address;
        } fault;
    };
};

/* The latest bytes of a line. Zero it to begin. */
struct decoder {
    uint8_t bytes[4 * ANSWER_BYTES(sizeof(struct wire_greeting))];
    size_t count;
    uint8_t token; /* of the request in hand, which its owner sets */
};

/* Whether a sound answer ends with this byte. Looking back from every byte, rather than forward
 * from a start, means that no noise can hold up or hide the answer that follows it. */
bool decoder_take(struct decoder *decoder, uint8_t byte, uint32_t tile_seed, struct answer *answer);

/* Whether the latest bytes begin a greeting to the request in hand. */
bool decoder_is_at_greeting(const struct decoder *decoder);

#endif
