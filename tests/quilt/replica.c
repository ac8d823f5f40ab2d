#include "tests/quilt/replica.h"

#include "core/math/crc.h"
#include "host/base/memory.h"
#include <assert.h>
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

static void put(struct transit *transit, double time, uint8_t byte) {
    *APPEND(transit->bytes, transit->count) = (struct timed_byte){time, byte};
}

static double next_arrival(const struct transit *transit) {
    return transit->arrived < transit->count ? transit->bytes[transit->arrived].time : INFINITY;
}

static uint8_t take(struct transit *transit) {
    assert(transit->bytes);
    uint8_t byte = transit->bytes[transit->arrived++].byte;
    if (transit->arrived == transit->count) {
        free(transit->bytes);
        *transit = (struct transit){0};
    }
    return byte;
}

static void enqueue(struct replica *replica, uint8_t byte) {
    replica->busy_until += replica->traits.byte_seconds;
    put(&replica->transit[TO_HOST], replica->busy_until + replica->traits.latency, byte);
}

static void restart(struct replica *replica) {
    replica->running = false;
    replica->tile_left = replica->chip.sent_count = 0;
    replica->busy_until += BOOT_SECONDS;
    chip_restart(&replica->chip);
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

/* False if a mishap has ended what the board was doing. */
static bool transmit(struct replica *replica, const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) {
        enum mishap_kind mishap = next_mishap(replica, TO_HOST);
        if (upsets(replica, mishap)) {
            return false;
        }
        uint8_t carried[2];
        for (size_t count = carry(replica, mishap, bytes[at], carried), i = 0; i < count; i++) {
            enqueue(replica, carried[i]);
        }
    }
    return true;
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

/* Sends so many of the tile's bytes, and sets to work on the pixel that follows them. */
static void send_of_tile(struct replica *replica, size_t count) {
    const uint8_t *from = replica->tile + TILE_ANSWER_BYTES - replica->tile_left;
    replica->tile_left -= count;
    if (transmit(replica, from, count) && replica->tile_left > 0) {
        bool middle = replica->tile_left / sizeof(rq_pixel) == RQ_TILE_PIXELS / 2 + 2;
        replica->pixel_left = replica->pixel_seconds + (middle ? replica->traits.dear_seconds : 0);
    }
}

static void begin_tile(struct replica *replica) {
    const struct traits *traits = &replica->traits;
    memcpy(replica->tile, replica->chip.sent, sizeof replica->tile);
    replica->chip.sent_count = 0;
    if (++replica->tiles >= traits->first_lie && replica->tiles <= traits->last_lie) {
        falsify(replica, replica->tile);
    }
    if (traits->faults_on_runs) {
        rq_worker_fault(&replica->chip.worker, 3, 0x1234);
        transmit(replica, replica->chip.sent, replica->chip.sent_count);
        restart(replica);
    } else if (!traits->loses_runs) {
        double hardness = 0.1 + 2.7 * pow(erand48(replica->random), 2);
        replica->pixel_seconds = hardness * traits->tile_seconds / RQ_TILE_PIXELS;
        replica->tile_left = TILE_ANSWER_BYTES;
        send_of_tile(replica, TILE_HEAD_BYTES);
    }
}

/* Works until the next pulse or the pixel's end, whichever comes first, or sends the pixel. */
static void continue_tile(struct replica *replica) {
    double beat = replica->traits.beat_seconds;
    bool last = replica->tile_left == sizeof(rq_pixel) + WIRE_CHECK_BYTES;
    if (replica->pixel_left == 0) {
        send_of_tile(replica, last ? replica->tile_left : sizeof(rq_pixel));
    } else if (beat == 0 || replica->pixel_left <= beat) {
        replica->busy_until += replica->pixel_left;
        replica->pixel_left = 0;
    } else if (rq_worker_pulse(&replica->chip.worker)) {
        replica->tile_left = 0;
    } else {
        replica->busy_until += beat;
        replica->pixel_left -= beat;
    }
}

static void step(struct replica *replica) {
    struct chip *chip = &replica->chip;
    size_t unsent = chip->sent_count;
    if (unsent > 0) {
        chip->sent_count = 0;
        transmit(replica, chip->sent, unsent);
    } else if (replica->tile_left > 0) {
        continue_tile(replica);
    } else {
        bool traces = replica->running && chip->worker.request.count > 0;
        replica->running = rq_worker_poll(&chip->worker);
        if (replica->running && replica->traits.released) {
            chip->worker.request.pulse_period = 0;
        }
        if (traces) {
            begin_tile(replica);
        }
    }
}

static void receive(struct replica *replica) {
    const struct traits *traits = &replica->traits;
    bool busy = next_arrival(&replica->transit[TO_BOARD]) < replica->busy_until;
    uint8_t byte = take(&replica->transit[TO_BOARD]);
    enum mishap_kind mishap = next_mishap(replica, TO_BOARD);
    uint8_t carried[2];
    size_t arriving = upsets(replica, mishap) ? 0 : carry(replica, mishap, byte, carried);
    for (size_t i = 0; i < arriving; i++) {
        bool full = traits->uart_bytes > 0 && chip_waiting(&replica->chip) >= traits->uart_bytes;
        if (!busy || !(full || traits->deaf)) {
            chip_hear(&replica->chip, carried[i]);
        }
    }
}

static void catch_up(struct replica *replica, double now) {
    while (!replica->stuck && replica->busy_until <= now) {
        double arrival = next_arrival(&replica->transit[TO_BOARD]);
        if (arrival <= replica->busy_until) {
            receive(replica);
        } else if (replica->running ||
                   replica->chip.sent_count + chip_waiting(&replica->chip) > 0) {
            step(replica);
        } else if (arrival <= now) {
            replica->busy_until = arrival;
        } else {
            break;
        }
    }
    while (replica->stuck == MISHAP_BABBLE && replica->busy_until < now) {
        enqueue(replica, random_byte(replica));
    }
}

void replica_hear(struct replica *replica, const uint8_t *bytes, size_t count, double now) {
    for (size_t at = 0; at < count && !replica->stuck; at++) {
        replica->line_free_at = fmax(replica->line_free_at, now) + replica->traits.byte_seconds;
        put(&replica->transit[TO_BOARD], replica->line_free_at + replica->traits.latency,
            bytes[at]);
    }
}

size_t replica_speak(struct replica *replica, uint8_t *bytes, size_t room, double now) {
    catch_up(replica, now);
    size_t count = 0;
    while (count < room && next_arrival(&replica->transit[TO_HOST]) <= now) {
        bytes[count++] = take(&replica->transit[TO_HOST]);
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
    free(replica->transit[TO_BOARD].bytes);
    free(replica->transit[TO_HOST].bytes);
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
