/* One for each kind of image file. A failure's cause goes to `error`. */
#ifndef HOST_SCENE_FORMATS_IMAGE_DECODERS_H
#define HOST_SCENE_FORMATS_IMAGE_DECODERS_H

#include "host/scene/formats/source.h"

/* The caller sets the first two fields, and frees the bytes whatever the result. */
struct pixels {
    unsigned channels; /* 4 with alpha, or 3 for the image over white */
    unsigned most_side;
    unsigned width, height;
    uint8_t *bytes;
};

bool is_png(struct source file);
bool decode_png(struct source file, struct pixels *pixels, struct error *error);

bool is_jpeg(struct source file);
bool decode_jpeg(struct source file, struct pixels *pixels, struct error *error);

bool is_radiance(struct source file);
bool decode_radiance(struct arena *arena, struct source file, struct panorama *panorama,
                     struct error *error);

static inline bool check_sides(unsigned width, unsigned height, unsigned most,
                               struct error *error) {
    return (width <= most && height <= most) ||
           fail(error, "it is %ux%u pixels, and a texture's sides are at most %u", width, height,
                most);
}

#endif
