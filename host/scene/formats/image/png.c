/* libpng's simplified interface would be shorter, but scrambles interlaced 16-bit files. */
#include <png.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/formats/image/decoders.h"

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    struct source *rest = png_get_io_ptr(png);
    if (count > rest->size) {
        png_error(png, "it is cut short");
    }
    memcpy(bytes, rest->bytes, count);
    *rest = (struct source){rest->bytes + count, rest->size - count};
}

static void on_error(png_structp png, png_const_charp message) {
    fail(png_get_error_ptr(png), "the PNG file is damaged (%s)", message);
    png_longjmp(png, 1);
}

/* Warnings are about chunks that hold no pixels. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* Asks for 8 bits a channel, whatever the file holds. Gives the number of passes. */
static int choose_transforms(png_structp png, png_infop info, unsigned channels) {
    const png_uint_16 white = 255;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    if (channels == 4) {
        png_set_add_alpha(png, white, PNG_FILLER_AFTER);
    } else {
        png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
        png_set_background(png, &(png_color_16){0, white, white, white, white},
                           PNG_BACKGROUND_GAMMA_SCREEN, 0, 0);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

static bool read_pixels(png_structp png, png_infop info, struct pixels *pixels) {
    png_read_info(png, info);
    pixels->width = png_get_image_width(png, info);
    pixels->height = png_get_image_height(png, info);
    if (!check_sides(pixels->width, pixels->height, pixels->most_side, png_get_error_ptr(png))) {
        return false;
    }
    const size_t row_bytes = (size_t)pixels->width * pixels->channels;
    pixels->bytes = allocate(pixels->height, row_bytes);
    for (int passes = choose_transforms(png, info, pixels->channels); passes > 0; passes--) {
        for (size_t y = 0; y < pixels->height; y++) {
            png_read_row(png, pixels->bytes + y * row_bytes, NULL);
        }
    }
    return true;
}

/* libpng jumps back here from an error. */
static bool try_pixels(png_structp png, png_infop info, struct pixels *pixels) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, pixels);
}

bool is_png(struct source file) {
    return png_sig_cmp((png_const_bytep)file.bytes, 0, file.size) == 0;
}

bool decode_png(struct source file, struct pixels *pixels, struct error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, take_bytes);
    const bool decoded = info ? try_pixels(png, info, pixels) : fail(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
