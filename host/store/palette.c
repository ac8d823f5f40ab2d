#include "host/store/palette.h"

#include "host/base/memory.h"
#include <libimagequant.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#define BAYER_SIDE 4

static const uint8_t bayer[BAYER_SIDE][BAYER_SIDE] = {
    {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

struct palette palette_new(void) {
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, PALETTE_MOST_COLORS);
    return (struct palette){.settings = settings,
                            .histogram = liq_histogram_create(settings),
                            .nearest = allocate(1 << 24, 1)};
}

void palette_free(struct palette *palette) {
    liq_histogram_destroy(palette->histogram);
    liq_attr_destroy(palette->settings);
    free(palette->nearest);
}

static rq_pixel color_at(const struct picture *picture, uint32_t x, uint32_t y) {
    const rq_pixel *pixel = picture_pixel(picture, x, y);
    return pixel ? *pixel : (rq_pixel){{0}};
}

static void read_row(liq_color *row, int y, int width, void *picture) {
    for (int x = 0; x < width; x++) {
        rq_pixel color = color_at(picture, (uint32_t)x, (uint32_t)y);
        row[x] = (liq_color){color.channel[0], color.channel[1], color.channel[2], UINT8_MAX};
    }
}

static bool check(liq_error status, struct error *error) {
    return status == LIQ_OK ||
           fail(error, "cannot choose a palette: libimagequant's error %d", status);
}

bool palette_survey(struct palette *palette, const struct picture *picture, struct error *error) {
    liq_image *image = liq_image_create_custom(palette->settings, read_row, (void *)picture,
                                               picture->width, picture->height, 0);
    liq_error status = liq_histogram_add_image(palette->histogram, palette->settings, image);
    liq_image_destroy(image);
    return check(status, error);
}

bool palette_choose(struct palette *palette, struct error *error) {
    liq_result *result = NULL;
    if (!check(liq_histogram_quantize(palette->histogram, palette->settings, &result), error)) {
        return false;
    }
    const liq_palette *chosen = liq_get_palette(result);
    for (palette->count = 0; palette->count < chosen->count; palette->count++) {
        liq_color color = chosen->entries[palette->count];
        palette->colors[palette->count] = (rq_pixel){{color.r, color.g, color.b}};
    }
    liq_result_destroy(result);
    return true;
}

static int squared_distance(const rq_pixel *one, const rq_pixel *other) {
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        int difference = one->channel[channel] - other->channel[channel];
        sum += difference * difference;
    }
    return sum;
}

static uint8_t nearest_index(struct palette *palette, rq_pixel color) {
    uint8_t *known =
        &palette->nearest[color.channel[0] << 16 | color.channel[1] << 8 | color.channel[2]];
    if (*known == 0) {
        int least = INT_MAX;
        for (int index = 0; index < palette->count; index++) {
            int distance = squared_distance(&color, &palette->colors[index]);
            if (distance < least) {
                least = distance;
                *known = (uint8_t)(index + 1);
            }
        }
    }
    return (uint8_t)(*known - 1);
}

/* Pattern dithering: a row of choices, each making up for the error of those before it, averages
 * to the colour, and the pixel's place picks one of them. Error diffusion would instead carry a
 * change to all the pixels after it. Making up for only half keeps far colours out. */
static uint8_t nth_choice(struct palette *palette, rq_pixel color, unsigned place) {
    int owed[3] = {0};
    uint8_t index = nearest_index(palette, color);
    for (unsigned choice = 0; choice < place; choice++) {
        rq_pixel wanted;
        for (int channel = 0; channel < 3; channel++) {
            owed[channel] += color.channel[channel] - palette->colors[index].channel[channel];
            int level = color.channel[channel] + owed[channel] / 2;
            wanted.channel[channel] = (uint8_t)MIN(MAX(level, 0), UINT8_MAX);
        }
        index = nearest_index(palette, wanted);
    }
    return index;
}

void palette_dither(struct palette *palette, const struct picture *picture, uint8_t *indices) {
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            *indices++ =
                nth_choice(palette, color_at(picture, x, y), bayer[y % BAYER_SIDE][x % BAYER_SIDE]);
        }
    }
}
