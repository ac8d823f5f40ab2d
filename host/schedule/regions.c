/* The order of tiles for boards that page. Neighbouring rays reach the same pages, so each such
 * board has a region to itself: a stretch of a Hilbert curve, which it follows tile by tile. */
#include "host/base/memory.h"
#include "host/schedule/internal.h"
#include <stdlib.h>

/* A square of tiles that the curve enters at one corner, and leaves at the end of `along`. */
struct square {
    int32_t side;
    int32_t corner[2], along[2], across[2];
};

static struct square quarter_of(const struct square *square, unsigned quarter) {
    int32_t half = square->side / 2;
    const int32_t steps[4][2] = {{0, 0}, {0, half}, {half, half}, {square->side - 1, half - 1}};
    struct square part = *square;
    part.side = half;
    for (unsigned axis = 0; axis < 2; axis++) {
        part.corner[axis] +=
            steps[quarter][0] * square->along[axis] + steps[quarter][1] * square->across[axis];
        if (quarter == 0 || quarter == 3) {
            part.along[axis] = quarter == 0 ? square->across[axis] : -square->across[axis];
            part.across[axis] = quarter == 0 ? square->along[axis] : -square->along[axis];
        }
    }
    return part;
}

/* Writes the places of the square's tiles that lie in the picture, and gives their end. */
static uint32_t *follow(const struct order *order, const struct square *square, uint32_t *places) {
    uint32_t column = (uint32_t)(square->corner[0] & -square->side);
    uint32_t row = (uint32_t)(square->corner[1] & -square->side);
    if (column >= order->columns || row >= order->rows) {
        return places;
    }
    if (square->side == 1) {
        *places = order_place(order, row * order->columns + column);
        return places + 1;
    }
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        struct square part = quarter_of(square, quarter);
        places = follow(order, &part, places);
    }
    return places;
}

static uint32_t *lay_curve(const struct order *order) {
    struct square all = {.side = 1, .along = {1, 0}, .across = {0, 1}};
    while ((uint32_t)all.side < order->columns || (uint32_t)all.side < order->rows) {
        all.side *= 2;
    }
    uint32_t *places = allocate(order->tiles, sizeof *places);
    follow(order, &all, places);
    return places;
}

/* The far half of the largest region or, where there is none, the whole picture. */
static struct stretch split_largest(struct scheduler *scheduler) {
    struct stretch *largest = &scheduler->workers[0]->region;
    for (size_t index = 1; index < scheduler->worker_count; index++) {
        struct stretch *region = &scheduler->workers[index]->region;
        largest = stretch_length(*region) > stretch_length(*largest) ? region : largest;
    }
    if (stretch_length(*largest) == 0) {
        return (struct stretch){0, scheduler->order.tiles};
    }
    struct stretch half = {largest->first + stretch_length(*largest) / 2, largest->end};
    largest->end = half.first;
    return half;
}

/* A tile stays at the head of its region until it is found not to wait, so a lost one is next. */
struct stretch regions_take(struct worker *worker) {
    struct scheduler *scheduler = worker->scheduler;
    if (!scheduler->curve) {
        scheduler->curve = lay_curve(&scheduler->order);
    }
    for (struct stretch *region = &worker->region;; region->first++) {
        if (stretch_length(*region) == 0) {
            *region = split_largest(scheduler);
        }
        uint32_t place = scheduler->curve[region->first];
        if (ledger_take_place(&scheduler->ledger, place)) {
            return (struct stretch){place, place + 1};
        }
    }
}

void regions_clear(struct scheduler *scheduler) {
    free(scheduler->curve);
    scheduler->curve = NULL;
    for (size_t index = 0; index < scheduler->worker_count; index++) {
        scheduler->workers[index]->region = (struct stretch){0, 0};
    }
}
