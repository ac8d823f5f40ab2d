#include "host/scene/formats/mesh/gltf/texture.h"

#include <stdlib.h>

#include "host/base/memory.h"
#include "host/scene/formats/mesh/images.h"

/* OpenGL's numbers. */
enum {
    GL_NEAREST = 9728,
    GL_CLAMP_TO_EDGE = 33071,
    GL_MIRRORED_REPEAT = 33648
};

/* glTF 1 names the texture itself. */
static struct item texture_of(struct gltf *gltf, struct item use) {
    return json_is_string(use.json) ? gltf_follow(gltf, use, use.json, "textures")
                                    : gltf_link(gltf, use, "index", "textures");
}

/* Onto the heap. */
static struct rgba_image decode_embedded(struct gltf *gltf, struct item image, const char *uri) {
    struct source file = {0};
    struct error fault;
    size_t stride = 0;
    struct span bytes = {"", 0};
    if (!uri) {
        bytes = gltf_view(gltf, image, &stride);
    } else if (gltf_load_uri(gltf, uri, &file, &fault)) {
        bytes = (struct span){file.bytes, file.size};
    }
    char *name =
        format_text("%s: images[%.0f]", gltf->reader->path, json_number_value(image.reference));
    const struct rgba_image decoded =
        gltf->failed ? (struct rgba_image){0}
                     : reader_decode_image(gltf->reader, name,
                                           (struct source){(char *)bytes.bytes, bytes.size});
    free(name);
    free(file.bytes);
    return decoded;
}

static const struct rgba_image *load_image(struct gltf *gltf, struct item image) {
    struct mesh_reader *reader = gltf->reader;
    const char *uri = json_string_value(json_object_get(image.json, "uri"));
    if (!uri || gltf_is_data(uri)) {
        return reader_keep_image(reader, decode_embedded(gltf, image, uri));
    }
    char *name = gltf_unescape(uri);
    const struct rgba_image *loaded = reader_load_image(reader, reader->path, name);
    free(name);
    return loaded;
}

static const struct rgba_image *find_image(struct gltf *gltf, struct item use) {
    const struct item image = gltf_link(gltf, texture_of(gltf, use), "source", "images");
    size_t index = 0;
    if (!image.json) {
        reader_omit(gltf->reader, "textures that have no PNG or JPEG image");
        return NULL;
    }
    if (!gltf_recall(image, &index)) {
        const struct rgba_image *loaded = load_image(gltf, image);
        index = gltf->image_count;
        gltf_remember(image, index);
        *APPEND(gltf->images, gltf->image_count) = loaded;
    }
    return gltf->images[index];
}

/* A fault on the way to an image costs only the texture. */
const struct rgba_image *gltf_image(struct gltf *gltf, struct item use) {
    if (!use.json || gltf->failed) {
        return NULL;
    }
    const struct rgba_image *image = find_image(gltf, use);
    if (gltf->failed) {
        add_note(&gltf->reader->model->notes, "%s; this texture is left out",
                 gltf->reader->error->text);
        gltf->failed = false;
    }
    return image;
}

static enum wrap wrap_of(struct item sampler, const char *field) {
    const double code = gltf_number(sampler, field, 0);
    if (code == GL_CLAMP_TO_EDGE) {
        return WRAP_CLAMP;
    }
    return code == GL_MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

void gltf_lay_texture(struct gltf *gltf, struct item use, struct pbr *material) {
    const struct item sampler = gltf_link(gltf, texture_of(gltf, use), "sampler", "samplers");
    material->texture.wraps[0] = wrap_of(sampler, "wrapS");
    material->texture.wraps[1] = wrap_of(sampler, "wrapT");
    material->texture.nearest = gltf_number(sampler, "magFilter", 0) == GL_NEAREST;

    const struct item transform = gltf_extension(use, "KHR_texture_transform");
    material->uv_set =
        (unsigned)gltf_whole(gltf, transform, "texCoord", gltf_whole(gltf, use, "texCoord", 0));
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(gltf, transform, "offset", offset, 2);
    gltf_numbers(gltf, transform, "scale", scale, 2);
    const double turn = gltf_number(transform, "rotation", 0);
    material->uv_rows[0] = vec(scale[0] * cos(turn), scale[1] * sin(turn), offset[0]);
    material->uv_rows[1] = vec(-scale[0] * sin(turn), scale[1] * cos(turn), offset[1]);
}

vec3 gltf_texture_mean(struct gltf *gltf, struct item use) {
    const size_t most_samples = 9973; /* a prime, so that they keep to no column */
    const struct rgba_image *image = gltf_image(gltf, use);
    if (!image) {
        return vec(1, 1, 1);
    }
    const size_t count = texel_count(image) < most_samples ? texel_count(image) : most_samples;
    vec3 sum = vec(0, 0, 0);
    for (size_t i = 0; i < count; i++) {
        sum = vec_add(sum, rgba_shown(image->texels[i * texel_count(image) / count]));
    }
    return vec_scale(sum, 1 / (double)count);
}
