#include "host/view/web/mosaic.h"

#include "host/base/memory.h"
#include <event2/buffer.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/time.h>

#define MOSAIC_SIDE 2048U

void mosaic_begin(struct mosaic *mosaic, const struct picture *picture) {
    struct timeval now;
    gettimeofday(&now, NULL);
    uint64_t microseconds = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_usec;
    mosaic->begun = mosaic->clock = MAX(mosaic->clock + 1, microseconds);
    mosaic->first_begun = mosaic->first_begun ? mosaic->first_begun : mosaic->begun;
    picture_free(mosaic->picture);
    mosaic->picture = picture_hold(picture);
    mosaic->scale = howmany((uint32_t)MAX(picture->width, picture->height), MOSAIC_SIDE);
    mosaic->columns = howmany(picture->columns, mosaic->scale);
    mosaic->rows = howmany(picture->rows, mosaic->scale);
    free(mosaic->changed);
    mosaic->changed = allocate((size_t)mosaic->columns * mosaic->rows, sizeof *mosaic->changed);
    for (uint32_t tile = 0; tile < picture->tiles; tile++) {
        if (picture->makers[tile] != PICTURE_NO_MAKER) {
            mosaic_touch(mosaic, tile);
        }
    }
}

void mosaic_free(struct mosaic *mosaic) {
    picture_free(mosaic->picture);
    free(mosaic->changed);
}

uint64_t mosaic_tick(struct mosaic *mosaic) {
    return ++mosaic->clock;
}

void mosaic_touch(struct mosaic *mosaic, uint32_t tile) {
    uint32_t column = tile % mosaic->picture->columns / mosaic->scale;
    uint32_t row = tile / mosaic->picture->columns / mosaic->scale;
    mosaic->changed[row * mosaic->columns + column] = mosaic_tick(mosaic);
}

static struct mosaic_cell read_cell(const struct mosaic *mosaic, uint32_t column, uint32_t row) {
    const struct picture *picture = mosaic->picture;
    struct mosaic_cell cell = {.column = (uint16_t)column, .row = (uint16_t)row};
    for (uint32_t i = 0; i < RQ_TILE_PIXELS; i++) {
        uint32_t x = (column * RQ_TILE_SIDE + i % RQ_TILE_SIDE) * mosaic->scale;
        uint32_t y = (row * RQ_TILE_SIDE + i / RQ_TILE_SIDE) * mosaic->scale;
        bool inside = x < picture->width && y < picture->height;
        const rq_pixel *pixel = inside ? picture_pixel(picture, x, y) : NULL;
        if (pixel) {
            memcpy(cell.pixels[i], pixel, sizeof *pixel);
            cell.pixels[i][3] = UINT8_MAX;
            cell.maker = picture->makers[y / RQ_TILE_SIDE * picture->columns + x / RQ_TILE_SIDE];
        }
    }
    return cell;
}

void mosaic_write(const struct mosaic *mosaic, uint64_t since, uint32_t *next,
                  struct evbuffer *buffer, size_t size) {
    uint32_t index = *next;
    for (size_t used = evbuffer_get_length(buffer);
         used < size && index < mosaic->columns * mosaic->rows; index++) {
        if (mosaic->changed[index] > since) {
            struct mosaic_cell cell =
                read_cell(mosaic, index % mosaic->columns, index / mosaic->columns);
            evbuffer_add(buffer, &cell, sizeof cell);
            used += sizeof cell;
        }
    }
    *next = index;
}
