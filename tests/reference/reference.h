/* A plain ray tracer in double precision, which shares nothing with the core or the packer, and
 * judges their pictures. It refuses what it cannot draw. */
#ifndef TESTS_REFERENCE_REFERENCE_H
#define TESTS_REFERENCE_REFERENCE_H

#include "host/base/error.h"
#include "host/scene/model/model.h"
#include "tests/reference/world.h"

/* Gives red, green and blue of each pixel, top row first, to release with free(). `counts` may be
 * NULL. Effects that need many samples are noisy with few, but the same on every run. */
uint8_t *reference_render(const struct model *model, unsigned width, unsigned height,
                          unsigned samples, struct ray_counts *counts, struct error *error);

struct likeness {
    double psnr;        /* in dB; infinite for equal pictures */
    double close_share; /* of the pixels, within 2 levels on every channel */
    bool matches;       /* at least 40 dB and 98% */
};

struct likeness reference_compare(const uint8_t *rgb, const uint8_t *other, size_t pixel_count);

#endif
