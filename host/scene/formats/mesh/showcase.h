/* The scene for a mesh file that is rendered by itself: a studio floor, three lights and a camera.
 */
#ifndef HOST_SCENE_FORMATS_MESH_SHOWCASE_H
#define HOST_SCENE_FORMATS_MESH_SHOWCASE_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

/* Fills a model from model_create(). */
bool showcase_read(struct model *model, struct error *error);

#endif
