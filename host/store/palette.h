/* One table of colours for all frames of an animation. An index depends only on the pixel's colour
 * and its place, so what stands still does not flicker. */
#ifndef HOST_STORE_PALETTE_H
#define HOST_STORE_PALETTE_H

#include "host/store/picture.h"

/* A GIF keeps its 256th index for "as in the frame before". */
#define PALETTE_MOST_COLORS 255

struct palette {
    rq_pixel colors[PALETTE_MOST_COLORS];
    uint16_t count;
    struct liq_attr *settings;
    struct liq_histogram *histogram;
    uint8_t *nearest; /* by 24-bit colour: its index plus one, or 0 until that is needed */
};

struct palette palette_new(void);
void palette_free(struct palette *palette);

/* First show it every picture, then let it choose. Missing tiles count as black. */
bool palette_survey(struct palette *palette, const struct picture *picture, struct error *error);
bool palette_choose(struct palette *palette, struct error *error);

/* Writes an index for each pixel, row by row. */
void palette_dither(struct palette *palette, const struct picture *picture, uint8_t *indices);

#endif
