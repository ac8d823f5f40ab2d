#include "tests/quilt/replica.h"

#include "core/crc.h"
#include "host/base/memory.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BOOT_SECONDS 0.01
#define TILE_HEAD_BYTES 2

static uint8_t random_byte(struct replica *replica) {
    return (uint8_t)nrand48(replica->random);
}

static enum mishap_kind next_mishap(struct replica *replica, enum direction direction) {
    const struct mishap *planned = &replica->traits.mishap;
    uint64_t at = replica->bytes[direction]++;
    if (planned->kind != MISHAP_NONE && planned->direction == direction && planned->at == at) {
        return planned->kind;
    }
    if (replica->traits.noise > 0 && erand48(replica->random) < replica->traits.noise) {
        return (enum mishap_kind)(MISHAP_DROP + nrand48(replica->random) % 3);
    }
    return MISHAP_NONE;
}

/* What the cable makes of a byte. */
static size_t carry(struct replica *replica, enum mishap_kind mishap, uint8_t byte,
                    uint8_t out[2]) {
    /* Bytes that mean something are the worst to insert. */
    static const uint8_t intruders[] = {WIRE_FLAG, WIRE_ESCAPE, WIRE_TILE, WIRE_GREETING, 0};
    size_t count = 0;
    if (mishap == MISHAP_INSERT) {
        out[count++] = intruders[random_byte(replica) % sizeof intruders];
    }
    if (mishap == MISHAP_FLIP) {
        byte ^= (uint8_t)(1U << random_byte(replica) % 8);
    }
    if (mishap != MISHAP_DROP) {
        out[count++] = byte;
    }
    return count;
}

static void enqueue(struct replica *replica, uint8_t byte) {
    replica->busy_until += replica->traits.byte_seconds;
    *APPEND(replica->queue, replica->queued) =
        (struct timed_byte){replica->busy_until + replica->traits.latency, byte};
}

static void transmit(struct replica *replica, const uint8_t *answer, size_t size);

static void restart(struct replica *replica) {
    uint8_t greeting[ANSWER_BYTES(sizeof(struct wire_greeting))];
    replica->frame_size = 0;
    replica->busy_until += BOOT_SECONDS;
    transmit(replica, greeting, chip_restart(&replica->chip, greeting));
}

/* Whether the mishap is the board's rather than the cable's, and so ends what it was doing. */
static bool upsets(struct replica *replica, enum mishap_kind mishap) {
    if (mishap == MISHAP_RESET) {
        restart(replica);
    } else if (mishap > MISHAP_RESET) {
        replica->stuck = mishap;
    }
    return mishap >= MISHAP_RESET;
}

static void transmit(struct replica *replica, const uint8_t *answer, size_t size) {
    double pixel_seconds = 0;
    for (size_t at = 0; at < size; at++) {
        size_t within = at % TILE_ANSWER_BYTES;
        if (answer[0] == WIRE_TILE && within == 0) {
            double hardness = 0.1 + 2.7 * pow(erand48(replica->random), 2);
            pixel_seconds = hardness * replica->traits.tile_seconds / RQ_TILE_PIXELS;
        }
        if (within % sizeof(rq_pixel) == TILE_HEAD_BYTES && within < sizeof(struct wire_tile)) {
            replica->busy_until += pixel_seconds;
        }
        enum mishap_kind mishap = next_mishap(replica, TO_HOST);
        if (upsets(replica, mishap)) {
            return;
        }
        uint8_t carried[2];
        for (size_t count = carry(replica, mishap, answer[at], carried), i = 0; i < count; i++) {
            enqueue(replica, carried[i]);
        }
    }
}

/* A CRC is linear, so the change in the check follows from the change in the pixels alone. */
static void falsify(struct replica *replica, uint8_t *tile) {
    size_t wrong = TILE_HEAD_BYTES + random_byte(replica) % (RQ_TILE_PIXELS * sizeof(rq_pixel));
    size_t covered = TILE_ANSWER_BYTES - WIRE_CHECK_BYTES;
    uint32_t change = 0;
    tile[wrong] ^= 1;
    for (size_t at = 0; at < covered; at++) {
        change = rq_crc_add(change, at == wrong);
    }
    for (size_t at = covered; at < TILE_ANSWER_BYTES; at++, change >>= 8) {
        tile[at] ^= (uint8_t)change;
    }
}

static void serve(struct replica *replica) {
    const struct traits *traits = &replica->traits;
    uint8_t answer[CHIP_MOST_ANSWER_BYTES];
    size_t size = chip_serve(&replica->chip, replica->frame, answer);
    replica->frame_size = 0;
    if (size > 0 && answer[0] == WIRE_TILE) {
        for (size_t at = 0; at < size; at += TILE_ANSWER_BYTES) {
            if (++replica->tiles >= traits->first_lie && replica->tiles <= traits->last_lie) {
                falsify(replica, answer + at);
            }
        }
        size = traits->loses_runs ? 0 : size;
        size = traits->faults_on_runs ? chip_fault(&replica->chip, answer) : size;
    }
    transmit(replica, answer, size);
}

static void receive(struct replica *replica, uint8_t byte, double time) {
    replica->bytes_held = time < replica->busy_until ? replica->bytes_held + 1 : 0;
    replica->busy_until = fmax(replica->busy_until, time);
    if (replica->traits.uart_bytes > 0 && replica->bytes_held > replica->traits.uart_bytes) {
        return;
    }
    replica->frame[replica->frame_size] = byte;
    if (byte == WIRE_FLAG) {
        serve(replica);
    } else if (replica->frame_size + 1 < sizeof replica->frame) {
        replica->frame_size++;
    }
}

void replica_hear(struct replica *replica, const uint8_t *bytes, size_t count, double now) {
    for (size_t at = 0; at < count && !replica->stuck; at++) {
        replica->line_free_at = fmax(replica->line_free_at, now) + replica->traits.byte_seconds;
        double time = replica->line_free_at + replica->traits.latency;
        enum mishap_kind mishap = next_mishap(replica, TO_BOARD);
        if (mishap >= MISHAP_RESET) {
            replica->busy_until = fmax(replica->busy_until, time);
        }
        uint8_t carried[2];
        size_t arriving = upsets(replica, mishap) ? 0 : carry(replica, mishap, bytes[at], carried);
        for (size_t i = 0; i < arriving; i++) {
            receive(replica, carried[i], time);
        }
    }
}

size_t replica_speak(struct replica *replica, uint8_t *bytes, size_t room, double now) {
    while (replica->stuck == MISHAP_BABBLE && replica->busy_until < now) {
        enqueue(replica, random_byte(replica));
    }
    size_t count = 0;
    while (count < room && replica->delivered < replica->queued &&
           replica->queue[replica->delivered].time <= now) {
        bytes[count++] = replica->queue[replica->delivered++].byte;
    }
    if (replica->queue && replica->delivered == replica->queued) {
        free(replica->queue);
        replica->queue = NULL;
        replica->queued = replica->delivered = 0;
    }
    return count;
}

void replica_start(struct replica *replica, const struct traits *traits, unsigned seed) {
    *replica = (struct replica){
        .traits = *traits,
        .chip = {.flash = traits->flash, .pool_bytes = traits->pool_bytes},
        .random = {0x330E, (unsigned short)seed, (unsigned short)(seed >> 16)},
        .busy_until = traits->arrives,
    };
    replica->chip.pool = traits->pool_bytes > 0 ? allocate(traits->pool_bytes, 1) : NULL;
    restart(replica);
}

void replica_free(struct replica *replica) {
    free(replica->chip.pool);
    free(replica->queue);
}

struct traits mixed_traits(const rq_scene *scene, unsigned index, unsigned count, double slowest,
                           double fastest) {
    struct traits traits = {
        .flash = scene, .byte_seconds = 10.0 / 115200, .latency = 0.001, .uart_bytes = 1};
    double pace = slowest * pow(fastest / slowest, count > 1 ? index / (count - 1.0) : 0);
    traits.tile_seconds = 1 / pace - TILE_ANSWER_BYTES * traits.byte_seconds;
    return traits;
}

double traits_seconds_a_tile(const struct traits *traits) {
    return traits->tile_seconds + TILE_ANSWER_BYTES * traits->byte_seconds;
}
