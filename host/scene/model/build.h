/* What all readers do to build a model. */
#ifndef HOST_SCENE_MODEL_BUILD_H
#define HOST_SCENE_MODEL_BUILD_H

#include "host/base/error.h"
#include "host/scene/confine/arena.h"
#include "host/scene/model/model.h"

/* A model with every default, and no camera position, lights or shapes, in a new arena. */
struct model *model_create(const char *path, struct error *error);

/* NULL for a camera that has a view, else what is wrong with it. */
const char *camera_fault(const struct camera *camera);

/* Adds a light without a colour. NULL if there are MODEL_MAX_LIGHTS already. */
struct light *model_add_light(struct model *model);

/* How screens show linear light, near enough. */
#define DISPLAY_GAMMA 2.2

/* The light of a colour that a screen would show. Like a texture, it is decoded with the picture's
 * gamma. A script may still change that, and is then read again, with `decoding_gamma` known. */
vec3 model_decode(struct model *model, vec3 shown);

/* Fills in the defaults that depend on the whole scene. */
void model_finish(struct model *model);

struct shape *shape_create(struct model *model, enum shape_kind kind, unsigned line);
void shape_list_add(struct model *model, struct shape_list *list, const struct shape *shape);

#endif
