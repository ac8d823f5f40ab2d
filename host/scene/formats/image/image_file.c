#include "host/scene/formats/image/image_file.h"

#include <stdlib.h>

#include "host/scene/confine/arena.h"
#include "host/scene/formats/image/decoders.h"

typedef bool decoder(struct arena *arena, struct source file, struct panorama *result,
                     struct error *error);

static bool decode_texture(struct arena *arena, struct source file, struct panorama *result,
                           struct error *error) {
    return is_png(file) ? decode_png(arena, file, &result->image, error)
                        : fail(error, "a texture must be a PNG file");
}

static bool decode_panorama(struct arena *arena, struct source file, struct panorama *result,
                            struct error *error) {
    if (is_png(file)) {
        return decode_png(arena, file, &result->image, error);
    }
    if (is_jpeg(file)) {
        return decode_jpeg(arena, file, &result->image, error);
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
