#include "host/scene/model/texture.h"

#include <stdlib.h>

#include "host/base/memory.h"

struct rgba rgba_from(vec3 shown) {
    struct rgba color = RGBA_WHITE;
    for (size_t channel = 0; channel < 3; channel++) {
        color.at[channel] = (uint8_t)(255 * fmin(fmax(shown.at[channel], 0), 1) + 0.5);
    }
    return color;
}

static size_t texel_along(double place, enum wrap wrap, unsigned side) {
    if (wrap == WRAP_MIRROR) {
        place = fabs(remainder(place, 2));
    } else if (wrap == WRAP_REPEAT) {
        place -= floor(place);
    }
    return (size_t)fmin(fmax(place * side, 0), side - 1);
}

struct rgba texture_at(const struct texture *texture, const struct rgba_image *image,
                       struct uv uv) {
    return image->texels[texel_along(uv.at[1], texture->wraps[1], image->height) * image->width +
                         texel_along(uv.at[0], texture->wraps[0], image->width)];
}

struct range {
    size_t first, end;
};

/* The old texels under a new one: two, or three along an odd side. */
static struct range covered(size_t index, size_t side, size_t old_side) {
    return (struct range){index * old_side / side, ((index + 1) * old_side + side - 1) / side};
}

/* The colour of what is transparent is often junk, so it hardly counts. */
static struct rgba mean_of(const struct rgba_image *image, struct range columns, struct range rows,
                           const double lights[256], double gamma) {
    vec3 sum = vec(0, 0, 0);
    double weights = 0, count = 0;
    for (size_t y = rows.first; y < rows.end; y++) {
        for (size_t x = columns.first; x < columns.end; x++) {
            const uint8_t *texel = image->texels[y * image->width + x].at;
            const double weight = texel[ALPHA] + 1;
            sum =
                vec_advance(sum, vec(lights[texel[0]], lights[texel[1]], lights[texel[2]]), weight);
            weights += weight;
            count++;
        }
    }
    struct rgba mean = rgba_from(vec_power(vec_scale(sum, 1 / weights), 1 / gamma));
    mean.at[ALPHA] = (uint8_t)(weights / count - 0.5);
    return mean;
}

void rgba_halve(struct rgba_image *image, double gamma) {
    double lights[256];
    for (size_t level = 0; level < COUNT_OF(lights); level++) {
        lights[level] = pow((double)level / 255, gamma);
    }
    struct rgba_image half = {(image->width + 1) / 2, (image->height + 1) / 2, NULL};
    half.texels = allocate(texel_count(&half), sizeof *half.texels);
    for (size_t y = 0; y < half.height; y++) {
        const struct range rows = covered(y, half.height, image->height);
        for (size_t x = 0; x < half.width; x++) {
            half.texels[y * half.width + x] =
                mean_of(image, covered(x, half.width, image->width), rows, lights, gamma);
        }
    }
    free(image->texels);
    *image = half;
}
