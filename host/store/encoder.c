#include "host/store/encoder.h"

#include "host/base/memory.h"
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Files come out a few percent larger than with zlib's default, in a fraction of the time. */
#define PNG_EFFORT 2

#define STEP_PIXELS 65536U

struct encoder {
    struct picture *picture;
    enum encoding encoding;
    FILE *stream;
    bool with_alpha;
    uint32_t y; /* the next row */
    png_structp png;
    png_infop info;
    uint8_t row[RQ_MAX_SIDE * (sizeof(rq_pixel) + 1)];
};

static void give_up(png_structp png, const char *message) {
    fail(png_get_error_ptr(png), "%s", ferror(png_get_io_ptr(png)) ? strerror(errno) : message);
    png_longjmp(png, 1);
}

struct encoder *encoder_new(const struct picture *picture, enum encoding encoding, FILE *stream) {
    struct encoder *encoder = allocate(1, sizeof *encoder);
    encoder->picture = picture_hold(picture);
    encoder->encoding = encoding;
    encoder->stream = stream;
    if (encoding == ENCODING_PNG) {
        encoder->with_alpha = !picture_is_whole(picture);
        encoder->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        encoder->info = png_create_info_struct(encoder->png);
        png_init_io(encoder->png, stream);
    }
    return encoder;
}

void encoder_free(struct encoder *encoder) {
    png_destroy_write_struct(&encoder->png, &encoder->info);
    picture_free(encoder->picture);
    free(encoder);
}

bool encoder_is_done(const struct encoder *encoder) {
    return encoder->y == encoder->picture->height;
}

static void gather_row(struct encoder *encoder) {
    static const rq_pixel black;
    uint8_t *end = encoder->row;
    for (uint32_t x = 0; x < encoder->picture->width; x++) {
        const rq_pixel *pixel = picture_pixel(encoder->picture, x, encoder->y);
        end = mempcpy(end, pixel ? pixel : &black, sizeof black);
        if (encoder->with_alpha) {
            *end++ = pixel ? UINT8_MAX : 0;
        }
    }
}

static void write_ppm_row(const struct encoder *encoder) {
    const struct picture *picture = encoder->picture;
    if (encoder->y == 0) {
        fprintf(encoder->stream, "P6\n%u %u\n255\n", picture->width, picture->height);
    }
    fwrite(encoder->row, sizeof(rq_pixel), picture->width, encoder->stream);
}

static void write_png_row(const struct encoder *encoder) {
    const struct picture *picture = encoder->picture;
    png_structp png = encoder->png;
    if (encoder->y == 0) {
        png_set_IHDR(png, encoder->info, picture->width, picture->height, 8,
                     encoder->with_alpha ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_compression_level(png, PNG_EFFORT);
        png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB | PNG_FILTER_UP);
        png_write_info(png, encoder->info);
    }
    png_write_row(png, encoder->row);
    if (encoder->y + 1 == picture->height) {
        png_write_end(png, encoder->info);
    }
}

static void write_rows(struct encoder *encoder, void (*write_row)(const struct encoder *)) {
    const struct picture *picture = encoder->picture;
    uint32_t end = MIN(encoder->y + STEP_PIXELS / picture->width, picture->height);
    for (; encoder->y < end; encoder->y++) {
        gather_row(encoder);
        write_row(encoder);
    }
}

bool encoder_step(struct encoder *encoder, struct error *error) {
    if (encoder->encoding == ENCODING_PPM) {
        write_rows(encoder, write_ppm_row);
        return !ferror(encoder->stream) || fail(error, "%s", strerror(errno));
    }
    if (!encoder->info) {
        return fail(error, "out of memory");
    }
    png_set_error_fn(encoder->png, error, give_up, NULL);
    if (setjmp(png_jmpbuf(encoder->png))) {
        return false;
    }
    write_rows(encoder, write_png_row);
    return true;
}
