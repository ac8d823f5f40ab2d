/* The files in which flashers and loaders take an image. The caller of a writer checks the stream
 * for errors when it closes it. */
#ifndef HOST_BOARDS_IMAGE_FORMATS_H
#define HOST_BOARDS_IMAGE_FORMATS_H

#include "host/boards/image.h"
#include <stdio.h>

enum image_format {
    IMAGE_BIN,
    IMAGE_HEX, /* Intel's */
    IMAGE_UF2
};

/* ".bin", ".hex" or ".uf2". */
const char *image_extension(enum image_format format);

/* By the path's extension; IMAGE_BIN for an unknown one. */
enum image_format image_format_of(const char *path);

void image_write(const struct flash_image *image, enum image_format format, FILE *stream);

/* One file from which each version of the micro:bit takes its own image. */
void image_write_universal_hex(const struct image_set *set, FILE *stream);

#endif
