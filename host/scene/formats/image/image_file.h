/* Image files: PNG for textures, and JPEG and Radiance HDR too for panoramas. */
#ifndef HOST_SCENE_FORMATS_IMAGE_IMAGE_FILE_H
#define HOST_SCENE_FORMATS_IMAGE_IMAGE_FILE_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

/* The image lies in the model's arena. What is transparent in the file is white. */
struct bitmap *image_file_read(struct model *model, const char *path, struct error *error);
struct panorama *panorama_file_read(struct model *model, const char *path, struct error *error);

#endif
