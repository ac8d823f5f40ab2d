/* Image files: PNG and JPEG for textures, and Radiance HDR too for panoramas. */
#ifndef HOST_SCENE_FORMATS_IMAGE_IMAGE_FILE_H
#define HOST_SCENE_FORMATS_IMAGE_IMAGE_FILE_H

#include "host/scene/formats/source.h"

/* The image lies in the model's arena. What is transparent in the file is white. */
struct bitmap *image_file_read(struct model *model, const char *path, struct error *error);
struct panorama *panorama_file_read(struct model *model, const char *path, struct error *error);

/* For a mesh: with alpha, and on the heap. The error does not name the file. */
bool rgba_decode(struct source file, struct rgba_image *image, struct error *error);

#endif
