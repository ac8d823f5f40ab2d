/* Between this folder, which is compiled only to WebAssembly, and the page's JavaScript. There,
 * page/program.js lists the same functions. */
#ifndef HOST_BROWSER_WASM_BOUNDARY_H
#define HOST_BROWSER_WASM_BOUNDARY_H

#include "host/view/web/mosaic.h"

#define EXPORTED(name) __attribute__((export_name(#name))) name
#define IMPORTED(name) __attribute__((import_module("page"), import_name(#name))) name

/* A tile as the view takes it. With no maker, it clears the tile's place. */
static inline struct mosaic_cell cell_of(uint32_t tile, uint32_t columns, const rq_pixel *pixels,
                                         uint16_t maker) {
    struct mosaic_cell cell = {
        (uint16_t)(tile % columns), (uint16_t)(tile / columns), maker, {{0}}};
    for (size_t i = 0; maker != PICTURE_NO_MAKER && i < RQ_TILE_PIXELS; i++) {
        *(rq_pixel *)cell.pixels[i] = pixels[i];
        cell.pixels[i][3] = UINT8_MAX;
    }
    return cell;
}

#endif
