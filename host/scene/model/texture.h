/* Images that follow the texture coordinates of a mesh. */
#ifndef HOST_SCENE_MODEL_TEXTURE_H
#define HOST_SCENE_MODEL_TEXTURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "host/scene/model/vector.h"

/* Across an image and down it, in its sides. */
struct uv {
    float at[2];
};

/* As a screen shows it. Alpha comes last, and is not multiplied in. */
struct rgba {
    uint8_t at[4];
};

#define ALPHA 3
#define RGBA_WHITE ((struct rgba){{255, 255, 255, 255}})

struct rgba_image {
    unsigned width, height;
    struct rgba *texels; /* top row first */
};

/* What lies beyond an image's edge. */
enum wrap {
    WRAP_REPEAT,
    WRAP_CLAMP,
    WRAP_MIRROR
};

/* Either image may be NULL. */
struct texture {
    const struct rgba_image *color; /* multiplies a material's colour */
    const struct rgba_image *glow;  /* multiplies its emission */
    struct uv least, most;          /* among the coordinates of its mesh */
    enum wrap wraps[2];
    bool nearest;  /* its texels are to show as squares */
    double cutoff; /* where the alpha of `color` is less, there is no surface */
};

static inline size_t texel_count(const struct rgba_image *image) {
    return (size_t)image->width * image->height;
}

static inline unsigned longer_side(const struct rgba_image *image) {
    return image->width > image->height ? image->width : image->height;
}

static inline vec3 rgba_shown(struct rgba color) {
    return vec_scale(vec(color.at[0], color.at[1], color.at[2]), 1.0 / 255);
}

/* Opaque, and cut off at black and white. */
struct rgba rgba_from(vec3 shown);

/* The nearest texel of one of a texture's images. */
struct rgba texture_at(const struct texture *texture, const struct rgba_image *image, struct uv uv);

/* Halves both sides, rounding up. It averages light, which is what is shown to the power `gamma`.
 * The texels, old and new, are on the heap. */
void rgba_halve(struct rgba_image *image, double gamma);

#endif
