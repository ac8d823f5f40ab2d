/* The picture as a web page gets it: small enough for a phone's canvas, and only what has changed.
 *
 * The page sees every `scale`th pixel of each row and column, in cells of 3x3. Up to 2048 pixels a
 * side, the scale is 1 and a cell is a tile. */
#ifndef HOST_VIEW_WEB_MOSAIC_H
#define HOST_VIEW_WEB_MOSAIC_H

#include "host/store/picture.h"

struct evbuffer;

struct mosaic {
    struct picture *picture; /* held, since pages are served between two frames too */
    uint32_t scale;
    uint32_t columns, rows; /* of cells */
    uint64_t begun, clock;  /* the clock ticks at each change, and never repeats in a later run */
    uint64_t first_begun;   /* tells this run from others */
    uint64_t *changed;      /* by cell: the clock at its last change, or 0 */
};

/* As it travels, little-endian. */
struct mosaic_cell {
    uint16_t column, row;
    uint16_t maker;
    uint8_t pixels[RQ_TILE_PIXELS][4]; /* red, green, blue, and 255 unless it is missing */
};

/* Starts on a picture, with a mosaic that is zeroed or was on another. */
void mosaic_begin(struct mosaic *mosaic, const struct picture *picture);
void mosaic_free(struct mosaic *mosaic);

void mosaic_touch(struct mosaic *mosaic, uint32_t tile);

/* Gives a reading of the clock that no other call gets. */
uint64_t mosaic_tick(struct mosaic *mosaic);

/* Appends the cells that changed after the clock read `since`, until the buffer holds `size` bytes.
 * Starts at the cell `*next`, and leaves there where to go on. */
void mosaic_write(const struct mosaic *mosaic, uint64_t since, uint32_t *next,
                  struct evbuffer *buffer, size_t size);

#endif
