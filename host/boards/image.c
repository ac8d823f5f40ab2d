#include "host/boards/image.h"

#include "host/base/memory.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

const struct baud *image_find_baud(const struct board *board, uint32_t rate, struct error *error) {
    for (size_t i = 0; i < board->baud_count; i++) {
        if (board->bauds[i].rate == rate) {
            return &board->bauds[i];
        }
    }
    fail(error, "%s cannot run at %u baud; %s", board->name, rate,
         board->baud_count ? "it can at" : "it has no UART");
    for (size_t i = 0; i < board->baud_count; i++) {
        fail(error, "%s%s %u", error->text, i ? "," : "", board->bauds[i].rate);
    }
    return NULL;
}

static bool read_code(struct flash_image *image, const struct build *build, struct error *error) {
    FILE *file = fopen(build->code_path, "rbe");
    if (!file) {
        return fail(error, "cannot read %s (%s): build or install rayquilt again", build->code_path,
                    strerror(errno));
    }
    size_t size = fread(image->bytes, 1, build->flash_bytes, file);
    bool longer = fgetc(file) != EOF;
    fclose(file);
    /* The scene begins at the next multiple of 4. */
    return (!longer && build->flash_bytes - size < 4) ||
           fail(error, "%s is not the size that its manifest says: build or install rayquilt again",
                build->code_path);
}

static bool patch(struct flash_image *image, uint32_t address, const void *value, size_t size,
                  struct error *error) {
    size_t offset = address - image->address;
    if (offset + size > image->build->flash_bytes) {
        return fail(error, "the manifest of %s is damaged: build or install rayquilt again",
                    image->build->board->name);
    }
    memcpy(image->bytes + offset, value, size);
    return true;
}

static bool set_baud(struct flash_image *image, uint32_t rate, struct error *error) {
    const struct build *build = image->build;
    const struct baud *baud = image_find_baud(build->board, rate, error);
    return baud && patch(image, build->baud_address, &baud->setting, sizeof baud->setting, error);
}

uint32_t flashed_bytes(const struct build *build, const rq_scene *scene) {
    const rq_header *header = (const rq_header *)scene;
    return header->culling && !build->culls ? header->bulk : scene->size;
}

struct flash_image *image_build(const struct build *build, const rq_scene *scene, uint32_t baud,
                                struct error *error) {
    if (scene && flashed_bytes(build, scene) > build->scene_room && build->pages) {
        scene = NULL;
    }
    /* With no scene, an erased head makes sure that the board does not find an earlier one. */
    size_t scene_bytes = scene ? flashed_bytes(build, scene) : sizeof *scene;
    if (scene_bytes > build->scene_room) {
        fail(error, "%s holds %u bytes where the scene needs %zu", build->board->name,
             build->scene_room, scene_bytes);
        return NULL;
    }
    struct flash_image *image = allocate(1, sizeof *image);
    image->build = build;
    image->address = build->board->flash_address;
    /* Most boards have their scene behind the firmware, and the Mega in a gap within it. */
    size_t scene_offset = build->scene_address - image->address;
    image->size = MAX(build->flash_bytes, scene_offset + scene_bytes);
    image->bytes = memset(allocate(image->size, 1), FLASH_ERASED, image->size);
    if ((build->code_path && !read_code(image, build, error)) ||
        (baud && !set_baud(image, baud, error))) {
        image_free(image);
        return NULL;
    }
    if (scene) {
        memcpy(image->bytes + scene_offset, scene, scene_bytes);
    }
    return image;
}

void image_free(struct flash_image *image) {
    if (image) {
        free(image->bytes);
        free(image);
    }
}

static bool set_osccal(struct flash_image *image, uint8_t value, struct error *error) {
    const struct build *build = image->build;
    return build->osccal_address ? patch(image, build->osccal_address, &value, sizeof value, error)
                                 : fail(error, "%s has no use for --osccal", build->board->name);
}

bool image_set_add(struct image_set *set, const struct build *build, const rq_scene *scene,
                   struct error *error) {
    struct flash_image *image = image_build(build, scene, set->baud, error);
    if (!image) {
        return false;
    }
    set->images[set->count++] = image;
    return !set->osccal || set_osccal(image, set->osccal, error);
}

void image_set_free(struct image_set *set) {
    while (set->count > 0) {
        image_free(set->images[--set->count]);
    }
}
