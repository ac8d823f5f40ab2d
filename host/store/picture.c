#include "host/store/picture.h"

#include "host/base/memory.h"
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

uint32_t picture_count_tiles(uint16_t width, uint16_t height) {
    return howmany((uint32_t)width, RQ_TILE_SIDE) * howmany((uint32_t)height, RQ_TILE_SIDE);
}

struct picture *picture_new(uint16_t width, uint16_t height) {
    struct picture *picture = allocate(1, sizeof *picture);
    picture->width = width;
    picture->height = height;
    picture->columns = howmany((uint32_t)width, RQ_TILE_SIDE);
    picture->rows = howmany((uint32_t)height, RQ_TILE_SIDE);
    picture->tiles = picture_count_tiles(width, height);
    picture->pixels = allocate(picture->tiles, sizeof *picture->pixels);
    picture->makers = allocate(picture->tiles, sizeof *picture->makers);
    picture->made = allocate(UINT16_MAX + 1, sizeof *picture->made);
    picture->made[PICTURE_NO_MAKER] = picture->tiles;
    picture->holders = 1;
    return picture;
}

struct picture *picture_hold(const struct picture *picture) {
    struct picture *held = (struct picture *)picture;
    held->holders++;
    return held;
}

void picture_free(struct picture *picture) {
    if (picture && --picture->holders == 0) {
        free(picture->pixels);
        free(picture->makers);
        free(picture->made);
        free(picture);
    }
}

static void set_maker(struct picture *picture, uint32_t tile, uint16_t maker) {
    picture->made[picture->makers[tile]]--;
    picture->made[maker]++;
    picture->makers[tile] = maker;
    picture->done = picture->tiles - picture->made[PICTURE_NO_MAKER];
}

void picture_put(struct picture *picture, uint32_t tile, const rq_pixel pixels[RQ_TILE_PIXELS],
                 uint16_t maker) {
    set_maker(picture, tile, maker);
    memcpy(picture->pixels[tile], pixels, sizeof picture->pixels[tile]);
}

void picture_remove(struct picture *picture, uint32_t tile) {
    set_maker(picture, tile, PICTURE_NO_MAKER);
    memset(picture->pixels[tile], 0, sizeof picture->pixels[tile]);
}

bool picture_is_whole(const struct picture *picture) {
    return picture->done == picture->tiles;
}

const rq_pixel *picture_pixel(const struct picture *picture, uint32_t x, uint32_t y) {
    uint32_t tile = y / RQ_TILE_SIDE * picture->columns + x / RQ_TILE_SIDE;
    if (picture->makers[tile] == PICTURE_NO_MAKER) {
        return NULL;
    }
    return &picture->pixels[tile][y % RQ_TILE_SIDE * RQ_TILE_SIDE + x % RQ_TILE_SIDE];
}
