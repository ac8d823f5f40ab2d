#include "host/scene/formats/image/image_file.h"

#include <stdlib.h>

#include "host/scene/confine/arena.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/image/decoders.h"

typedef bool decoder(struct arena *arena, struct source file, struct panorama *result,
                     struct error *error);

static bool decode_pixels(struct source file, struct pixels *pixels, struct error *error) {
    if (is_png(file)) {
        return decode_png(file, pixels, error);
    }
    return is_jpeg(file) ? decode_jpeg(file, pixels, error)
                         : fail(error, "a texture must be a PNG or JPEG file");
}

bool rgba_decode(struct source file, struct rgba_image *image, struct error *error) {
    struct pixels pixels = {.channels = sizeof(struct rgba), .most_side = READ_MAX_TEXTURE_SIDE};
    if (!decode_pixels(file, &pixels, error)) {
        free(pixels.bytes);
        return false;
    }
    *image = (struct rgba_image){pixels.width, pixels.height, (struct rgba *)pixels.bytes};
    return true;
}

static bool decode_texture(struct arena *arena, struct source file, struct panorama *result,
                           struct error *error) {
    struct pixels pixels = {.channels = 3, .most_side = MODEL_MAX_TEXTURE_SIDE};
    const bool decoded = decode_pixels(file, &pixels, error);
    if (decoded) {
        result->image = (struct bitmap){
            pixels.width, pixels.height,
            arena_copy(arena, pixels.bytes, (size_t)pixels.width * pixels.height, pixels.channels)};
    }
    free(pixels.bytes);
    return decoded;
}

static bool decode_panorama(struct arena *arena, struct source file, struct panorama *result,
                            struct error *error) {
    if (is_png(file) || is_jpeg(file)) {
        return decode_texture(arena, file, result, error);
    }
    return is_radiance(file) ? decode_radiance(arena, file, result, error)
                             : fail(error, "a panorama must be a PNG, JPEG or Radiance HDR file");
}

static struct panorama *read_with(decoder *decode, struct model *model, const char *path,
                                  struct error *error) {
    struct source file;
    if (!source_load(model, path, &file, error)) {
        return NULL;
    }
    struct panorama *result = arena_allocate(model->arena, 1, sizeof *result);
    const bool decoded =
        decode(model->arena, file, result, error) || fail(error, "%s: %s", path, error->text);
    free(file.bytes);
    return decoded ? result : NULL;
}

struct bitmap *image_file_read(struct model *model, const char *path, struct error *error) {
    struct panorama *result = read_with(decode_texture, model, path, error);
    return result ? &result->image : NULL;
}

struct panorama *panorama_file_read(struct model *model, const char *path, struct error *error) {
    return read_with(decode_panorama, model, path, error);
}
