#include "host/store/picture.h"

#include "host/base/memory.h"
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Files come out a few percent larger than with zlib's default, in a fraction of the time. */
#define PNG_EFFORT 2

struct picture *picture_new(uint16_t width, uint16_t height) {
    struct picture *picture = allocate(1, sizeof *picture);
    picture->width = width;
    picture->height = height;
    picture->columns = howmany((uint32_t)width, RQ_TILE_SIDE);
    picture->rows = howmany((uint32_t)height, RQ_TILE_SIDE);
    picture->tiles = picture->columns * picture->rows;
    picture->pixels = allocate(picture->tiles, sizeof *picture->pixels);
    picture->makers = allocate(picture->tiles, sizeof *picture->makers);
    return picture;
}

void picture_free(struct picture *picture) {
    if (picture) {
        free(picture->pixels);
        free(picture->makers);
        free(picture);
    }
}

void picture_put(struct picture *picture, uint32_t tile, const rq_pixel pixels[RQ_TILE_PIXELS],
                 uint16_t maker) {
    picture->done += picture->makers[tile] == PICTURE_NO_MAKER;
    picture->makers[tile] = maker;
    memcpy(picture->pixels[tile], pixels, sizeof picture->pixels[tile]);
}

void picture_remove(struct picture *picture, uint32_t tile) {
    picture->done -= picture->makers[tile] != PICTURE_NO_MAKER;
    picture->makers[tile] = PICTURE_NO_MAKER;
    memset(picture->pixels[tile], 0, sizeof picture->pixels[tile]);
}

bool picture_is_whole(const struct picture *picture) {
    return picture->done == picture->tiles;
}

const rq_pixel *picture_pixel(const struct picture *picture, uint32_t x, uint32_t y) {
    uint32_t tile = y / RQ_TILE_SIDE * picture->columns + x / RQ_TILE_SIDE;
    if (picture->makers[tile] == PICTURE_NO_MAKER) {
        return NULL;
    }
    return &picture->pixels[tile][y % RQ_TILE_SIDE * RQ_TILE_SIDE + x % RQ_TILE_SIDE];
}

#define ROW_ROOM (RQ_MAX_SIDE * (sizeof(rq_pixel) + 1))

static void gather_row(const struct picture *picture, uint32_t y, bool with_alpha, uint8_t *row) {
    static const rq_pixel black;
    for (uint32_t x = 0; x < picture->width; x++) {
        const rq_pixel *pixel = picture_pixel(picture, x, y);
        row = mempcpy(row, pixel ? pixel : &black, sizeof black);
        if (with_alpha) {
            *row++ = pixel ? UINT8_MAX : 0;
        }
    }
}

static void give_up(png_structp png, const char *message) {
    fail(png_get_error_ptr(png), "%s", ferror(png_get_io_ptr(png)) ? strerror(errno) : message);
    png_longjmp(png, 1);
}

static void encode(png_structp png, png_infop info, const struct picture *picture) {
    bool with_alpha = !picture_is_whole(picture);
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 with_alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, PNG_EFFORT);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB | PNG_FILTER_UP);
    png_write_info(png, info);
    uint8_t row[ROW_ROOM];
    for (uint32_t y = 0; y < picture->height; y++) {
        gather_row(picture, y, with_alpha, row);
        png_write_row(png, row);
    }
    png_write_end(png, info);
}

static bool try_encode(png_structp png, png_infop info, const struct picture *picture) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    encode(png, info, picture);
    return true;
}

bool picture_write_png(const struct picture *picture, FILE *stream, struct error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, give_up, NULL);
    png_init_io(png, stream);
    png_infop info = png_create_info_struct(png);
    bool written = info ? try_encode(png, info, picture) : fail(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    return written;
}

void picture_write_ppm(const struct picture *picture, FILE *stream) {
    fprintf(stream, "P6\n%u %u\n255\n", picture->width, picture->height);
    uint8_t row[ROW_ROOM];
    for (uint32_t y = 0; y < picture->height; y++) {
        gather_row(picture, y, false, row);
        fwrite(row, sizeof(rq_pixel), picture->width, stream);
    }
}
