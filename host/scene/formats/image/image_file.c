#include "host/scene/formats/image/image_file.h"

#include <png.h>
#include <stdlib.h>

#include "host/scene/confine/arena.h"
#include "host/scene/formats/source.h"

static bool decode(struct arena *arena, const struct source *source, png_image *png,
                   struct image *image, struct error *cause) {
    if (!png_image_begin_read_from_memory(png, source->bytes, source->size)) {
        return fail(cause, "a texture must be a PNG file (%s)", png->message);
    }
    if (png->width > MODEL_MAX_TEXTURE_SIDE || png->height > MODEL_MAX_TEXTURE_SIDE) {
        return fail(cause, "it is %ux%u pixels, and a texture's sides are at most %d", png->width,
                    png->height, MODEL_MAX_TEXTURE_SIDE);
    }
    const png_color white = {255, 255, 255};
    png->format = PNG_FORMAT_RGB;
    png->flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or 16-bit files would count as linear light */
    uint8_t *rgb = arena_allocate(arena, (size_t)png->width * png->height, 3);
    *image = (struct image){png->width, png->height, rgb};
    return png_image_finish_read(png, &white, rgb, 0, NULL) ||
           fail(cause, "the PNG file is damaged (%s)", png->message);
}

struct image *image_file_read(struct model *model, const char *path, struct error *error) {
    struct source source;
    if (!source_load(model, path, &source, error)) {
        return NULL;
    }
    png_image png = {.version = PNG_IMAGE_VERSION};
    struct image *image = arena_allocate(model->arena, 1, sizeof *image);
    bool decoded = decode(model->arena, &source, &png, image, error) ||
                   fail(error, "%s: %s", path, error->text);
    png_image_free(&png);
    free(source.bytes);
    return decoded ? image : NULL;
}
