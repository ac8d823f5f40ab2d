/* Rayquilt for Arduino: the core of core/rayquilt.h, and a thin class over it.
 *
 * A library is compiled without its sketch's macros. So each sketch compiles the core itself, with
 * just the features that it uses, in two small tabs that any example has:
 *
 *     settings.h   defines RQ_FEATURES, and then includes this header
 *     tracer.c     includes "settings.h", and then <RayquiltCore.h>
 *
 * On an AVR, scenes lie in flash. To build one in code there, define RAYQUILT_SCENE_IN_RAM. */
#ifndef RAYQUILT_ARDUINO_H
#define RAYQUILT_ARDUINO_H

#if defined __AVR__ && defined RAYQUILT_SCENE_IN_RAM
#include "kernels/ram_names.h"
#elif defined __AVR__
#define RQ_ROM __flash
#endif

#include "core/rayquilt.h"

#ifdef __cplusplus

class Rayquilt {
  public:
    /* Each of these begins a picture, and says whether it could. It is drawn in squares of `grain`
     * pixels a side: by pages() just so, and by the draw functions at first, and then ever finer.
     */
    bool begin(const rq_scene *scene, const rq_job &job, uint8_t grain = 1) {
        return started(rq_start(&work, scene, &job), grain);
    }

    bool begin(rq_editor &editor, uint16_t width, uint16_t height, uint8_t grain = 1) {
        const rq_job job = {width, height, 1, 0, 0};
        return started(rq_start_edited(&work, &editor, &job), grain);
    }

    template <size_t Count>
    bool begin(const rq_frame (&frames)[Count], uint16_t index, const rq_job &job,
               uint8_t grain = 1) {
        return started(rq_start_frame(&work, frames, Count, index, &job), grain);
    }

    /* Why begin() failed. Until it succeeds, nothing is drawn and pixels are black. */
    rq_status status() const {
        return lastStatus;
    }

    rq_pixel pixel(uint16_t x, uint16_t y) {
        const rq_pixel *traced = x < width() && y < height() ? rq_render_pixel(&work, x, y) : NULL;
        return traced ? *traced : rq_pixel();
    }

    /* Traces up to so many more pixels, and calls fill(const rq_area &, const rq_pixel &) for each.
     * False once the picture is whole. */
    template <class Fill> bool draw(Fill fill, uint32_t pixels = ALL) {
        for (rq_area area; pixels > 0 && lastStatus == RQ_OK; pixels--) {
            const rq_pixel *traced = rq_scan_next(&scan, &work, &area);
            if (!traced) {
                return false;
            }
            fill(area, *traced);
        }
        return lastStatus == RQ_OK;
    }

    /* The same, onto anything with Adafruit GFX's fillRect(). */
    template <class Display> bool drawColor(Display &display, uint32_t pixels = ALL) {
        return draw(
            [&](const rq_area &area, const rq_pixel &color) {
                display.fillRect(int16_t(area.x), int16_t(area.y), int16_t(area.width),
                                 int16_t(area.height), rq_rgb565(&color));
            },
            pixels);
    }

    /* The same, dithered to the colours 0 and 1, onto anything with its drawPixel(). */
    template <class Display> bool drawMono(Display &display, uint32_t pixels = ALL) {
        return draw(
            [&](const rq_area &area, const rq_pixel &color) {
                uint8_t luma = rq_luma(&color);
                for (uint16_t y = area.y; y < area.y + area.height; y++) {
                    for (uint16_t x = area.x; x < area.x + area.width; x++) {
                        display.drawPixel(int16_t(x), int16_t(y), rq_dither(luma, x, y));
                    }
                }
            },
            pixels);
    }

    /* Traces the next tile, and calls take(const rq_area &, uint16_t *rgb565). A row is a tile of
     * Height 1. False once the picture is whole. */
    template <uint16_t Width, uint16_t Height, class Take> bool tiles(Take take) {
        rq_area area;
        if (!nextTile(Width, Height, area)) {
            return false;
        }
        uint16_t colors[Width * Height];
        rq_render_rgb565(&work, area, colors);
        take(area, colors);
        return true;
    }

    /* Traces the next columns of a 1-bit page, and calls take(const rq_area &, uint8_t *columns).
     * The page is area.y / 8. False once the picture is whole. */
    template <uint16_t Width, class Take> bool pages(Take take) {
        rq_area area;
        if (!nextTile(Width, 8, area)) {
            return false;
        }
        uint8_t columns[Width];
        rq_render_page(&work, area.y / 8, area.x, area.width, scan.grain, columns);
        take(area, columns);
        return true;
    }

    uint16_t width() const {
        return lastStatus == RQ_OK ? work.job.width : 0;
    }

    uint16_t height() const {
        return lastStatus == RQ_OK ? work.job.height : 0;
    }

    rq_workspace work; /* for the functions of core/rayquilt.h */

  private:
    static const uint32_t ALL = 0xFFFFFFFFUL;

    bool started(rq_status result, uint8_t grain) {
        lastStatus = result;
        tileX = tileY = 0;
        rq_start_scan(&scan, grain);
        return result == RQ_OK;
    }

    static uint16_t upTo(uint16_t most, uint16_t from, uint16_t end) {
        return uint16_t(end - from) < most ? uint16_t(end - from) : most;
    }

    bool nextTile(uint16_t across, uint16_t down, rq_area &area) {
        if (tileY >= height()) {
            return false;
        }
        area = rq_area{tileX, tileY, upTo(across, tileX, width()), upTo(down, tileY, height())};
        tileX = uint16_t(tileX + area.width);
        if (tileX == width()) {
            tileX = 0;
            tileY = uint16_t(tileY + area.height);
        }
        return true;
    }

    rq_status lastStatus = RQ_NO_SCENE;
    rq_scan scan;
    uint16_t tileX, tileY;
};

#endif
#endif
