#include "host/scene/formats/mesh/images.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/base/path.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/image/image_file.h"
#include "host/scene/model/build.h"

struct rgba_image reader_decode_image(struct mesh_reader *reader, const char *name,
                                      struct source file) {
    struct rgba_image image = {0};
    struct error fault;
    if (!rgba_decode(file, &image, &fault)) {
        add_note(&reader->model->notes, "%s: %s; this texture is left out", name, fault.text);
    }
    return image;
}

const struct rgba_image *reader_keep_image(struct mesh_reader *reader, struct rgba_image image) {
    struct model *model = reader->model;
    if (!image.texels) {
        return NULL;
    }
    const bool crowded = arena_used(model->arena) > MEBIBYTES(READ_ROOMY_MEBIBYTES);
    const unsigned most = crowded ? READ_CROWDED_TEXTURE_SIDE : READ_KEPT_TEXTURE_SIDE;
    if (longer_side(&image) > most) {
        add_note(&model->notes, "%s: textures are reduced to %u texels a side", reader->path, most);
    }
    while (longer_side(&image) > most) {
        rgba_halve(&image, DISPLAY_GAMMA);
    }
    struct rgba_image *kept = arena_copy(model->arena, &image, 1, sizeof image);
    kept->texels =
        arena_copy(model->arena, image.texels, texel_count(&image), sizeof *image.texels);
    free(image.texels);
    if (longer_side(kept) > model->texture_side) {
        model->texture_side = longer_side(kept);
    }
    return kept;
}

/* Models are moved, and come from systems that ignore case. So an image that is not where it was
 * may lie beside the file that names it, or in its folder `textures`. */
static char *find_image(const char *model, const char *name) {
    char *as_named = path_beside(model, name);
    char *in_textures = format_text("textures/%s", path_name(as_named));
    char *places[] = {as_named, path_beside(model, path_name(as_named)),
                      path_beside(model, in_textures)};
    char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !path; i++) {
        path = path_in_any_case(places[i]);
    }
    path = path ? path : format_text("%s", as_named);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        free(places[i]);
    }
    free(in_textures);
    return path;
}

static const struct rgba_image *load_path(struct mesh_reader *reader, const char *path) {
    struct source file;
    struct error fault;
    if (!source_load_binary(reader->model, path, &file, &fault)) {
        add_note(&reader->model->notes, "%s; this texture is left out", fault.text);
        return NULL;
    }
    const struct rgba_image image = reader_decode_image(reader, path, file);
    free(file.bytes);
    return reader_keep_image(reader, image);
}

const struct rgba_image *reader_load_image(struct mesh_reader *reader, const char *namer,
                                           const char *name) {
    char *path = find_image(namer, name);
    for (size_t i = 0; i < reader->image_count; i++) {
        if (strcmp(reader->images[i].path, path) == 0) {
            free(path);
            return reader->images[i].image;
        }
    }
    const struct rgba_image *image = load_path(reader, path);
    if (image) {
        *APPEND(reader->images, reader->image_count) = (struct loaded_image){path, image};
    } else {
        free(path);
    }
    return image;
}

double alpha_share(const struct rgba_image *image, double from, double below) {
    size_t count = 0;
    for (size_t i = 0; i < texel_count(image); i++) {
        count +=
            image->texels[i].at[ALPHA] >= 255 * from && image->texels[i].at[ALPHA] < 255 * below;
    }
    return (double)count / (double)texel_count(image);
}

void reader_cut_out(struct mesh_reader *reader, struct texture *texture) {
    const double most_in_edges = 0.1;
    texture->cutoff = alpha_share(texture->color, 0, 0.5) > 0 ? 0.5 : 0;
    if (alpha_share(texture->color, 0.1, 0.9) > most_in_edges) {
        reader_omit(reader, "partial transparency in textures (they are cut out at half)");
    }
}
