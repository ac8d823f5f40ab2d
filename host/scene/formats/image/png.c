/* libpng's simplified interface would be shorter, but scrambles interlaced 16-bit files. */
#include <png.h>
#include <string.h>

#include "host/scene/confine/arena.h"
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

/* Asks for 8-bit sRGB over white, whatever the file holds. */
static void choose_transforms(png_structp png, png_infop info) {
    const png_uint_16 white = 255;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_set_background(png, &(png_color_16){0, white, white, white, white},
                       PNG_BACKGROUND_GAMMA_SCREEN, 0, 0);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
}

static bool read_pixels(png_structp png, png_infop info, struct arena *arena,
                        struct bitmap *image) {
    png_read_info(png, info);
    const unsigned width = png_get_image_width(png, info);
    const unsigned height = png_get_image_height(png, info);
    if (!check_sides(width, height, png_get_error_ptr(png))) {
        return false;
    }
    choose_transforms(png, info);
    uint8_t *rgb = arena_allocate(arena, (size_t)width * height, 3);
    png_bytep rows[MODEL_MAX_TEXTURE_SIDE];
    for (size_t y = 0; y < height; y++) {
        rows[y] = rgb + 3 * y * width;
    }
    png_read_image(png, rows);
    *image = (struct bitmap){width, height, rgb};
    return true;
}

/* libpng jumps back here from an error. */
static bool try_pixels(png_structp png, png_infop info, struct arena *arena, struct bitmap *image) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, arena, image);
}

bool is_png(struct source file) {
    return png_sig_cmp((png_const_bytep)file.bytes, 0, file.size) == 0;
}

bool decode_png(struct arena *arena, struct source file, struct bitmap *image,
                struct error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, take_bytes);
    const bool decoded = info ? try_pixels(png, info, arena, image) : fail(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
