/* A picture made of tiles, finished or not, and who made each. */
#ifndef HOST_STORE_PICTURE_H
#define HOST_STORE_PICTURE_H

#include "core/rayquilt.h"
#include "host/base/error.h"
#include <stdio.h>

#define PICTURE_NO_MAKER 0

/* Tile number n is in column n % columns and row n / columns. */
struct picture {
    uint16_t width, height;
    uint32_t columns, rows;
    uint32_t tiles, done;
    rq_pixel (*pixels)[RQ_TILE_PIXELS]; /* by tile number; black where there is none yet */
    uint16_t *makers;                   /* by tile number; PICTURE_NO_MAKER likewise */
    uint32_t *made;                     /* by maker: how many of the tiles are its own */
    unsigned holders;
};

uint32_t picture_count_tiles(uint16_t width, uint16_t height);

struct picture *picture_new(uint16_t width, uint16_t height);

/* Makes it last until one more picture_free(). */
struct picture *picture_hold(const struct picture *picture);
void picture_free(struct picture *picture);

void picture_put(struct picture *picture, uint32_t tile, const rq_pixel pixels[RQ_TILE_PIXELS],
                 uint16_t maker);
void picture_remove(struct picture *picture, uint32_t tile);

bool picture_is_whole(const struct picture *picture);

/* NULL where the tile is missing. */
const rq_pixel *picture_pixel(const struct picture *picture, uint32_t x, uint32_t y);

#endif
