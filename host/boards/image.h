/* Firmware and scene as one flashable whole. */
#ifndef HOST_BOARDS_IMAGE_H
#define HOST_BOARDS_IMAGE_H

#include "host/boards/catalogue.h"

#define FLASH_ERASED 0xFF

struct flash_image {
    const struct build *build;
    uint32_t address; /* of the first byte in flash */
    uint8_t *bytes;
    size_t size;
};

/* A rate that the board cannot make is refused with those that it can. */
const struct baud *image_find_baud(const struct board *board, uint32_t rate, struct error *error);

/* How much of the scene the build's image holds. */
uint32_t flashed_bytes(const struct build *build, const rq_scene *scene);

/* `scene` may be NULL for firmware alone, and `baud` 0 for the board's default. The PC's image is
 * just the scene. One that is too large for the flash is left out if the build can page. */
struct flash_image *image_build(const struct build *build, const rq_scene *scene, uint32_t baud,
                                struct error *error);
void image_free(struct flash_image *image);

/* An image for each board of a board_set. Start with the first three members. */
struct image_set {
    const char *name; /* of the board_set */
    uint32_t baud;
    uint8_t osccal; /* 0 keeps the factory's calibration */
    struct flash_image *images[MOST_BOARDS_IN_A_SET];
    size_t count;
};

bool image_set_add(struct image_set *set, const struct build *build, const rq_scene *scene,
                   struct error *error);
void image_set_free(struct image_set *set);

#endif
