/* The images that a mesh file names or holds. A fault in one costs only that texture, so it gets a
 * note and never fails. */
#ifndef HOST_SCENE_FORMATS_MESH_IMAGES_H
#define HOST_SCENE_FORMATS_MESH_IMAGES_H

#include "host/scene/formats/mesh/reader.h"

/* Decodes a PNG or JPEG onto the heap. It has no texels if that failed. */
struct rgba_image reader_decode_image(struct mesh_reader *reader, const char *name,
                                      struct source file);

/* Moves such an image into the model, at a size that is of use. NULL if it has no texels. */
const struct rgba_image *reader_keep_image(struct mesh_reader *reader, struct rgba_image image);

/* Both, once, for an image that is named in the file at `namer`. */
const struct rgba_image *reader_load_image(struct mesh_reader *reader, const char *namer,
                                           const char *name);

/* Of the texels, whose alpha runs from 0 to 1. */
double alpha_share(const struct rgba_image *image, double from, double below);

/* For a texture whose alpha is meant to blend. */
void reader_cut_out(struct mesh_reader *reader, struct texture *texture);

#endif
