/* Firmware and scene as one flashable whole. */
#ifndef HOST_BOARDS_IMAGE_H
#define HOST_BOARDS_IMAGE_H

#include "host/boards/catalogue.h"
#include <stdio.h>

enum image_format {
    IMAGE_BIN,
    IMAGE_HEX, /* Intel's */
    IMAGE_UF2,
    IMAGE_FORMAT_COUNT
};

/* "bin", "hex" and "uf2": extensions of files, and placeholders in commands. */
extern const char *const image_format_names[IMAGE_FORMAT_COUNT];

struct flash_image {
    const struct build *build;
    uint32_t address; /* of the first byte in flash */
    uint8_t *bytes;
    size_t size;
};

/* A rate that the board cannot make is refused with those that it can. */
const struct baud *image_find_baud(const struct board *board, uint32_t rate, struct error *error);

/* `scene` may be NULL for firmware alone, and `baud` 0 for the board's default. The PC's image is
 * just the scene. */
struct flash_image *image_build(const struct build *build, const rq_scene *scene, uint32_t baud,
                                struct error *error);
void image_free(struct flash_image *image);

/* The caller checks the stream for errors when it closes it. */
void image_write(const struct flash_image *image, enum image_format format, FILE *stream);

#endif
