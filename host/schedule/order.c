#include "host/schedule/order.h"

#include <math.h>
#include <sys/param.h>

#define CANDIDATES 128
#define PLACES_JUDGED 65536

/* Euclid's algorithm, extended. False if the two have a common factor. */
static bool invert(uint32_t value, uint32_t modulus, uint32_t *inverse) {
    int64_t remainder[2] = {modulus, value};
    int64_t multiple[2] = {0, 1};
    while (remainder[1] != 0) {
        int64_t quotient = remainder[0] / remainder[1];
        int64_t next_remainder = remainder[0] - quotient * remainder[1];
        int64_t next_multiple = multiple[0] - quotient * multiple[1];
        remainder[0] = remainder[1];
        remainder[1] = next_remainder;
        multiple[0] = multiple[1];
        multiple[1] = next_multiple;
    }
    *inverse = (uint32_t)((multiple[0] + modulus) % modulus);
    return remainder[0] == 1;
}

/* The places form a lattice, so any two that are n apart lie as the n-th does from the first. In
 * an even scatter, n times that distance squared stays large. Gives its least value, or stops as
 * soon as that falls to `to_beat`. */
static uint64_t evenness(const struct order *order, uint64_t to_beat) {
    uint64_t least = UINT64_MAX;
    uint32_t places = MIN(order->tiles / 4, PLACES_JUDGED);
    for (uint32_t place = 1; place <= places && least > to_beat; place++) {
        uint32_t tile = order_tile(order, place);
        uint64_t across = MIN(tile % order->columns, order->columns - tile % order->columns);
        uint64_t down = MIN(tile / order->columns, order->rows - tile / order->columns);
        least = MIN(least, place * (across * across + down * down));
    }
    return least;
}

struct order order_choose(uint32_t columns, uint32_t rows) {
    const double golden_section = (sqrt(5) - 1) / 2;
    uint32_t tiles = columns * rows;
    struct order best = {columns, rows, tiles, .stride = 1 % tiles, .inverse = 1 % tiles};
    uint64_t best_evenness = evenness(&best, 0);
    for (unsigned attempt = 1; attempt <= CANDIDATES; attempt++) {
        struct order candidate = best;
        candidate.stride = (uint32_t)(fmod(attempt * golden_section, 1) * tiles);
        while (!invert(candidate.stride, tiles, &candidate.inverse)) {
            candidate.stride++;
        }
        uint64_t score = evenness(&candidate, best_evenness);
        if (score > best_evenness) {
            best = candidate;
            best_evenness = score;
        }
    }
    return best;
}

uint32_t order_tile(const struct order *order, uint32_t place) {
    return (uint32_t)((uint64_t)place * order->stride % order->tiles);
}

uint32_t order_place(const struct order *order, uint32_t tile) {
    return (uint32_t)((uint64_t)tile * order->inverse % order->tiles);
}

static uint16_t in_pixels(uint32_t tiles) {
    return (uint16_t)(tiles * RQ_TILE_SIDE);
}

struct wire_walk order_walk(const struct order *order, uint32_t place) {
    uint32_t tile = order_tile(order, place);
    return (struct wire_walk){
        .x = in_pixels(tile % order->columns),
        .y = in_pixels(tile / order->columns),
        .step_x = in_pixels(order->stride % order->columns),
        .step_y = in_pixels(order->stride / order->columns),
        .span_x = in_pixels(order->columns),
        .span_y = in_pixels(order->rows),
    };
}
