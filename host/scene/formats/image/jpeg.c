#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

#include "host/base/memory.h"
#include "host/scene/formats/image/decoders.h"

struct reading {
    struct jpeg_error_mgr errors; /* first, so that one's address is the other's */
    jmp_buf escape;
    struct error *error;
};

static void on_error(j_common_ptr jpeg) {
    struct reading *reading = (struct reading *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    fail(reading->error, "the JPEG file cannot be read (%s)", message);
    longjmp(reading->escape, 1);
}

/* libjpeg only warns where pixels are missing, and paints them grey. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) {
        on_error(jpeg);
    }
}

static bool read_pixels(j_decompress_ptr jpeg, struct source file, struct pixels *pixels,
                        struct error *error) {
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)file.bytes, file.size);
    jpeg_read_header(jpeg, TRUE);
    pixels->width = jpeg->image_width;
    pixels->height = jpeg->image_height;
    if (!check_sides(pixels->width, pixels->height, pixels->most_side, error)) {
        return false;
    }
    jpeg->out_color_space = pixels->channels == 4 ? JCS_EXT_RGBA : JCS_RGB;
    jpeg_start_decompress(jpeg);
    const size_t row_bytes = (size_t)pixels->width * pixels->channels;
    pixels->bytes = allocate(pixels->height, row_bytes);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = pixels->bytes + row_bytes * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

/* libjpeg jumps back here from an error. */
static bool try_pixels(j_decompress_ptr jpeg, struct source file, struct pixels *pixels) {
    struct reading *reading = (struct reading *)jpeg->err;
    if (setjmp(reading->escape)) {
        return false;
    }
    return read_pixels(jpeg, file, pixels, reading->error);
}

bool is_jpeg(struct source file) {
    return file.size >= 3 && memcmp(file.bytes, "\xFF\xD8\xFF", 3) == 0;
}

bool decode_jpeg(struct source file, struct pixels *pixels, struct error *error) {
    struct reading reading = {.error = error};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&reading.errors)};
    reading.errors.error_exit = on_error;
    reading.errors.emit_message = on_message;
    const bool decoded = try_pixels(&jpeg, file, pixels);
    jpeg_destroy_decompress(&jpeg);
    return decoded;
}
