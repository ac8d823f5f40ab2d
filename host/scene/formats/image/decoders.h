/* One for each kind of image file. Pixels go to the arena, and a failure's cause to `error`. */
#ifndef HOST_SCENE_FORMATS_IMAGE_DECODERS_H
#define HOST_SCENE_FORMATS_IMAGE_DECODERS_H

#include "host/scene/formats/source.h"

bool is_png(struct source file);
bool decode_png(struct arena *arena, struct source file, struct bitmap *image, struct error *error);

bool is_jpeg(struct source file);
bool decode_jpeg(struct arena *arena, struct source file, struct bitmap *image,
                 struct error *error);

bool is_radiance(struct source file);
bool decode_radiance(struct arena *arena, struct source file, struct panorama *panorama,
                     struct error *error);

static inline bool check_sides(unsigned width, unsigned height, struct error *error) {
    return (width <= MODEL_MAX_TEXTURE_SIDE && height <= MODEL_MAX_TEXTURE_SIDE) ||
           fail(error, "it is %ux%u pixels, and a texture's sides are at most %d", width, height,
                MODEL_MAX_TEXTURE_SIDE);
}

#endif
