/* A replica of a board on its cable: a chip, the time that it and the line take, and what goes
 * wrong. It reads no clock, and catches up with the time whenever it is asked to speak. */
#ifndef TESTS_QUILT_REPLICA_H
#define TESTS_QUILT_REPLICA_H

#include "tests/quilt/chip.h"

enum direction {
    TO_BOARD,
    TO_HOST
};

enum mishap_kind {
    MISHAP_NONE,
    MISHAP_DROP,
    MISHAP_FLIP,
    MISHAP_INSERT,
    MISHAP_RESET,
    MISHAP_HANG,
    MISHAP_BABBLE /* it hangs, and sends noise for ever */
};

struct mishap {
    enum mishap_kind kind;
    enum direction direction;
    uint64_t at; /* the byte that it befalls */
};

/* Zeros are a blank, ideal board. */
struct traits {
    const rq_scene *flash;
    uint32_t pool_bytes;
    double tile_seconds; /* of tracing, on average; a tile takes from a tenth to three times that */
    double byte_seconds, latency; /* of the line, each way */
    unsigned uart_bytes;          /* what it keeps while busy; 0 keeps all, as QEMU does */
    double dear_seconds;          /* more, for the middle pixel of each tile */
    double beat_seconds;          /* between the core's pulses within a pixel; 0 for none */
    bool deaf;                    /* it hears nothing while busy, as the ATtiny85 */
    bool released;                /* it knows neither pulse nor cancel, as release 1.0 */
    struct mishap mishap;
    double noise;                 /* the share of bytes that are dropped, flipped or inserted */
    uint64_t first_lie, last_lie; /* its tiles count from 1 */
    bool loses_runs, faults_on_runs;
    double arrives, leaves; /* 0 stays for ever */
};

struct timed_byte {
    double time;
    uint8_t byte;
};

/* The bytes on their way in one direction. */
struct transit {
    struct timed_byte *bytes;
    size_t count, arrived;
};

struct replica {
    struct traits traits;
    struct chip chip;
    unsigned short random[3];
    struct transit transit[2]; /* by direction */
    double line_free_at, busy_until;
    bool running;
    uint8_t tile[TILE_ANSWER_BYTES]; /* traced at once, and sent as its time passes */
    size_t tile_left;
    double pixel_seconds, pixel_left;
    enum mishap_kind stuck;
    uint64_t bytes[2]; /* by direction */
    uint64_t tiles;
};

void replica_start(struct replica *replica, const struct traits *traits, unsigned seed);
void replica_free(struct replica *replica);

void replica_hear(struct replica *replica, const uint8_t *bytes, size_t count, double now);

/* Takes the bytes that have reached the host by now, and gives their count. */
size_t replica_speak(struct replica *replica, uint8_t *bytes, size_t room, double now);

/* One of `count` sound boards with a one-byte UART at 115200 baud, whose paces in tiles a second
 * range evenly, by ratio, from the slowest to the fastest. */
struct traits mixed_traits(const rq_scene *scene, unsigned index, unsigned count, double slowest,
                           double fastest);

/* The mean time that tracing and sending a tile keep it busy. */
double traits_seconds_a_tile(const struct traits *traits);

#endif
