/* Packs the textures of meshes, each with its halvings down to one texel. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "host/scene/pack/bc1.h"
#include "host/scene/pack/packer.h"

/* A palette or pixel art is no larger, and would lose colours in a block. */
#define MOST_EXACT_TEXELS 4096

struct packed_image {
    const struct rgba_image *image;
    double cutoff;
    rq_mip first;
};

static bool is_hole(struct rgba texel, double cutoff) {
    return texel.at[ALPHA] < 255 * cutoff;
}

/* On the heap. Holes get the mean colour of the rest, since the filter lets them show at edges. */
static struct rgba_image prepare(const struct rgba_image *image, double cutoff) {
    struct rgba_image copy = *image;
    copy.texels = allocate(texel_count(image), sizeof *copy.texels);
    vec3 sum = vec(0, 0, 0);
    double count = 0;
    for (size_t i = 0; i < texel_count(image) && cutoff > 0; i++) {
        if (!is_hole(image->texels[i], cutoff)) {
            sum = vec_add(sum, rgba_shown(image->texels[i]));
            count++;
        }
    }
    const struct rgba mean = rgba_from(vec_scale(sum, 1 / fmax(count, 1)));
    for (size_t i = 0; i < texel_count(image); i++) {
        copy.texels[i] = is_hole(image->texels[i], cutoff) ? mean : image->texels[i];
        copy.texels[i].at[ALPHA] = cutoff > 0 ? image->texels[i].at[ALPHA] : 255;
    }
    return copy;
}

static void write_level(uint8_t *pages, const rq_mip *mip, const struct rgba_image *image,
                        double cutoff) {
    for (uint16_t top = 0; top < mip->height; top += BLOCK_SIDE) {
        for (uint16_t left = 0; left < mip->width; left += BLOCK_SIDE) {
            struct rgba texels[BLOCK_TEXELS];
            for (size_t i = 0; i < BLOCK_TEXELS; i++) {
                const size_t x = MIN(left + i % BLOCK_SIDE, image->width - 1);
                const size_t y = MIN(top + i / BLOCK_SIDE, image->height - 1);
                texels[i] = image->texels[y * image->width + x];
                texels[i].at[ALPHA] = is_hole(texels[i], cutoff) ? 0 : 255;
            }
            uint8_t *place = pages + rq_texel_offset(mip, left, top);
            if (mip->exact) {
                memcpy(place, texels, sizeof texels);
            } else {
                const rq_texel_block block = bc1_compress(texels);
                memcpy(place, &block, sizeof block);
            }
        }
    }
}

static rq_mip write_mipmap(struct packer *packer, const struct rgba_image *original,
                           double cutoff) {
    const double gamma = packer->model->picture.gamma;
    const unsigned most = packer->thrift.texture_side;
    struct rgba_image image = prepare(original, cutoff);
    while (most > 0 && longer_side(&image) > most) {
        rgba_halve(&image, gamma);
    }
    rq_mip first = {.width = (uint16_t)image.width,
                    .height = (uint16_t)image.height,
                    .exact = most == 0 && texel_count(&image) <= MOST_EXACT_TEXELS};
    const uint32_t size = rq_mipmap_bytes(first);
    uint8_t *bytes = allocate(size, 1);
    write_level(bytes, &first, &image, cutoff);
    for (rq_mip mip = first; rq_next_mip(&mip);) {
        rgba_halve(&image, gamma);
        write_level(bytes + mip.pages, &mip, &image, 0);
    }
    first.pages = add_bulk(packer, bytes, size);
    free(bytes);
    free(image.texels);
    return first;
}

static rq_mip pack_mipmap(struct packer *packer, const struct rgba_image *image, double cutoff) {
    if (!image) {
        return (rq_mip){0};
    }
    for (size_t i = 0; i < packer->image_count; i++) {
        if (packer->images[i].image == image && packer->images[i].cutoff == cutoff) {
            return packer->images[i].first;
        }
    }
    const rq_mip first = write_mipmap(packer, image, cutoff);
    *APPEND(packer->images, packer->image_count) = (struct packed_image){image, cutoff, first};
    packer->needs.features |= RQ_MIPMAPS;
    return first;
}

/* The narrowest among the cameras, so that none sees a blurred texture. */
static double view_height(const struct packer *packer) {
    double angle = packer->cameras[0].angle;
    for (size_t i = 1; i < packer->camera_count; i++) {
        angle = fmin(angle, packer->cameras[i].angle);
    }
    return 2 * tan(radians(angle) / 2);
}

static double origin_of(const struct texture *texture, size_t way) {
    return floor(ldexp(texture->least.at[way], 16));
}

static double span_of(const struct texture *texture, size_t way) {
    return ceil((ldexp(texture->most.at[way], 16) - origin_of(texture, way)) * 0x1p16 /
                UINT16_MAX) +
           1;
}

uint16_t pack_texture_coordinate(const struct texture *texture, struct uv uv, size_t way) {
    return (uint16_t)lround((ldexp(uv.at[way], 16) - origin_of(texture, way)) /
                            span_of(texture, way) * 0x1p16);
}

uint32_t pack_mesh_paint(struct packer *packer, const struct texture *texture) {
    static const uint8_t wraps[] = {[WRAP_REPEAT] = RQ_WRAP_REPEAT,
                                    [WRAP_CLAMP] = RQ_WRAP_CLAMP,
                                    [WRAP_MIRROR] = RQ_WRAP_MIRROR};
    const rq_curve decode = power_curve(2 * packer->model->picture.gamma);
    rq_mesh_paint paint = {.nearest = texture->nearest,
                           .cut_out = texture->cutoff > 0,
                           .view = to_log(view_height(packer)),
                           .decode = pack_curve(packer, &decode)};
    paint.color = pack_mipmap(packer, texture->color, texture->cutoff);
    paint.glow = pack_mipmap(packer, texture->glow, 0);
    for (size_t way = 0; way < 2; way++) {
        paint.origin[way] = (int32_t)origin_of(texture, way);
        paint.span[way] = (int32_t)span_of(texture, way);
        paint.wraps[way] = wraps[texture->wraps[way]];
    }
    return bytes_share(&packer->data, &paint, sizeof paint);
}
