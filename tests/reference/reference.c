#include "tests/reference/reference.h"

#include <stdlib.h>

#include "host/base/memory.h"
#include "tests/reference/convert.h"

uint8_t *reference_render(const struct model *model, unsigned width, unsigned height,
                          unsigned samples, struct ray_counts *counts, struct error *error) {
    struct arena *arena = arena_create(error);
    if (!arena) {
        return NULL;
    }
    struct tracer tracer = {.world = world_of_model(arena, model, width, height, error)};
    uint8_t *rgb = tracer.world ? allocate((size_t)width * height, 3) : NULL;
    for (size_t i = 0; rgb && i < (size_t)width * height; i++) {
        trace_pixel(&tracer, (unsigned)(i % width), (unsigned)(i / width), samples, &rgb[3 * i]);
    }
    if (counts) {
        *counts = tracer.counts;
    }
    arena_free(arena);
    return rgb;
}

struct likeness reference_compare(const uint8_t *rgb, const uint8_t *other, size_t pixel_count) {
    double squares = 0;
    size_t close_count = 0;
    for (size_t pixel = 0; pixel < pixel_count; pixel++) {
        bool close = true;
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++) {
            int difference = rgb[i] - other[i];
            squares += difference * difference;
            close = close && abs(difference) <= 2;
        }
        close_count += close;
    }
    struct likeness likeness = {
        .psnr =
            squares > 0 ? 10 * log10(255.0 * 255 * 3 * (double)pixel_count / squares) : INFINITY,
        .close_share = (double)close_count / (double)pixel_count,
    };
    likeness.matches = likeness.psnr >= 40 && likeness.close_share >= 0.98;
    return likeness;
}
