#include "../math/kernel.h"
#include "../rayquilt.h"

#define PAGE_ROWS 8

/* value * top / 255, to nearest. */
static uint16_t narrow(uint8_t value, uint8_t top) {
    uint16_t scaled = (uint16_t)(value * top + 128);
    return (uint16_t)(scaled + (scaled >> 8)) >> 8;
}

uint16_t rq_rgb565(const rq_pixel *pixel) {
    const uint8_t *channel = pixel->channel;
    return (uint16_t)(narrow(channel[0], 31) << 11 | narrow(channel[1], 63) << 5 |
                      narrow(channel[2], 31));
}

/* The weights of Rec. 601, in 256ths. */
uint8_t rq_luma(const rq_pixel *pixel) {
    const uint8_t *channel = pixel->channel;
    return (uint8_t)((77U * channel[0] + 150U * channel[1] + 29U * channel[2] + 128) >> 8);
}

/* Bayer's matrix holds the bits of x ^ y and of y, in turn and from the lowest. */
bool rq_dither(uint8_t luma, uint16_t x, uint16_t y) {
    uint8_t both = (uint8_t)(x ^ y);
    uint8_t row = (uint8_t)y;
    uint8_t rank = (uint8_t)((both & 1) << 7 | (row & 1) << 6 | (both & 2) << 4 | (row & 2) << 3 |
                             (both & 4) << 1 | (row & 4));
    return luma > rank + 1;
}

static const rq_pixel *pixel_at(rq_workspace *work, uint32_t x, uint32_t y) {
    static const rq_pixel black;
    bool inside = x < work->job.width && y < work->job.height;
    const rq_pixel *pixel = inside ? rq_render_pixel(work, (uint16_t)x, (uint16_t)y) : NULL;
    return pixel ? pixel : &black;
}

void rq_render_rgb565(rq_workspace *work, rq_area area, uint16_t *colors) {
    for (uint16_t down = 0; down < area.height; down++) {
        for (uint16_t right = 0; right < area.width; right++) {
            *colors++ =
                rq_rgb565(pixel_at(work, (uint32_t)area.x + right, (uint32_t)area.y + down));
        }
    }
}

static uint8_t side_of(uint8_t grain) {
    while (grain & (grain - 1)) {
        grain &= (uint8_t)(grain - 1);
    }
    return grain ? grain : 1;
}

RQ_STEP void rq_render_page(rq_workspace *work, uint16_t page, uint16_t x, uint16_t count,
                            uint8_t grain, uint8_t *columns) {
    uint8_t within = (uint8_t)(side_of(grain) - 1); /* the bits of a place within its square */
    uint8_t luma[PAGE_ROWS];
    for (uint16_t done = 0; done < count; done++) {
        uint32_t column = (uint32_t)x + done;
        uint8_t bits = 0;
        for (uint8_t row = 0; row < PAGE_ROWS; row++) {
            uint32_t y = (uint32_t)page * PAGE_ROWS + row;
            if (row & within) {
                luma[row] = luma[row - 1];
            } else if (done == 0 || !(column & within)) {
                luma[row] = rq_luma(pixel_at(work, column - (column & within), y - (y & within)));
            }
            bool inside = column < work->job.width && y < work->job.height;
            bits =
                (uint8_t)(bits >> 1 | (inside && rq_dither(luma[row], (uint16_t)column, row)) << 7);
        }
        columns[done] = bits;
    }
}

void rq_start_scan(rq_scan *scan, uint8_t grain) {
    *scan = (rq_scan){.side = side_of(grain), .grain = side_of(grain)};
}

static void step_scan(rq_scan *scan, const rq_job *job) {
    scan->x = (uint16_t)(scan->x + scan->side);
    if (scan->x >= job->width) {
        scan->x = 0;
        scan->y = (uint16_t)(scan->y + scan->side);
    }
    if (scan->y >= job->height) {
        scan->y = 0;
        scan->side /= 2;
    }
}

/* A square has the colour of its top left pixel, so one quarter of it is right already. */
RQ_INLINE bool is_drawn(const rq_scan *scan) {
    return scan->side < scan->grain && !((scan->x | scan->y) & scan->side);
}

RQ_INLINE uint16_t clipped(uint8_t side, uint16_t from, uint16_t end) {
    return (uint16_t)(end - from) < side ? (uint16_t)(end - from) : side;
}

const rq_pixel *rq_scan_next(rq_scan *scan, rq_workspace *work, rq_area *area) {
    const rq_job *job = &work->job;
    while (scan->side > 0 && is_drawn(scan)) {
        step_scan(scan, job);
    }
    if (scan->side == 0) {
        return NULL;
    }
    *area = (rq_area){scan->x, scan->y, clipped(scan->side, scan->x, job->width),
                      clipped(scan->side, scan->y, job->height)};
    step_scan(scan, job);
    return pixel_at(work, area->x, area->y);
}
