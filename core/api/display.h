/* Pixels as small displays take them, with no frame buffer. docs/displays.md has examples. Pixels
 * beyond the picture's edge are black, and so are any that were called off. Part of rayquilt.h. */
#ifndef RQ_API_DISPLAY_H
#define RQ_API_DISPLAY_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

struct rq_workspace;

typedef struct rq_area {
    uint16_t x, y, width, height;
} rq_area;

/* Five bits of red, six of green and five of blue, from the top. */
uint16_t rq_rgb565(const rq_pixel *pixel);

/* How bright a pixel looks, from 0 to 255. */
uint8_t rq_luma(const rq_pixel *pixel);

/* Whether a 1-bit display lights the pixel at x, y for that brightness. The pattern is Bayer's, of
 * 8 by 8, so it needs no memory and stands still in a moving picture. */
bool rq_dither(uint8_t luma, uint16_t x, uint16_t y);

/* Traces a row, a tile or any other area into width * height colours, row by row. */
void rq_render_rgb565(struct rq_workspace *work, rq_area area, uint16_t *colors);

/* A grain is the side of the squares that share one traced pixel: 1, 2, 4, 8 and so on. Any other
 * number counts as the next smaller of those, and 0 as 1. */

/* Traces `count` dithered columns of a page, as an SSD1306 or SH1106 takes them: the page is the
 * rows from 8 * page on, and a byte is a column of it, with bit 0 on top. */
void rq_render_page(struct rq_workspace *work, uint16_t page, uint16_t x, uint16_t count,
                    uint8_t grain, uint8_t *columns);

/* A walk over the picture that draws it coarsely first, and then ever finer. It traces each pixel
 * once, so the whole takes no more tracing than a plain picture. Its fields are private. */
typedef struct rq_scan {
    uint16_t x, y;
    uint8_t side, grain;
} rq_scan;

void rq_start_scan(rq_scan *scan, uint8_t grain);

/* Traces one pixel, and says which area to fill with it. NULL once the picture is whole. */
const rq_pixel *rq_scan_next(rq_scan *scan, struct rq_workspace *work, rq_area *area);

#ifdef __cplusplus
}
#endif

#endif
