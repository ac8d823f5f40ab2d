/* The order in which tiles go out: the tile at place n has the number n * stride, modulo the count.
 *
 * The stride scatters any stretch of places evenly over the picture. So the whole of it shows
 * early, all runs are about equally hard, and a board needs only additions to follow one. */
#ifndef HOST_SCHEDULE_ORDER_H
#define HOST_SCHEDULE_ORDER_H

#include "firmware/wire.h"

struct order {
    uint32_t columns, rows, tiles;
    uint32_t stride;
    uint32_t inverse; /* of the stride, modulo `tiles` */
};

struct order order_choose(uint32_t columns, uint32_t rows);

uint32_t order_tile(const struct order *order, uint32_t place);
uint32_t order_place(const struct order *order, uint32_t tile);

/* How a board visits the tiles from this place on. */
struct wire_walk order_walk(const struct order *order, uint32_t place);

#endif
