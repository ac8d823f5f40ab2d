/* Packs a model into the bytes of core/format.h. */
#ifndef HOST_SCENE_PACK_PACK_H
#define HOST_SCENE_PACK_PACK_H

#include "core/rayquilt.h"
#include "host/base/error.h"
#include "host/scene/model/model.h"

/* The cameras stand in for the model's own. Release the result with free(). */
rq_scene *pack_model(const struct model *model, const struct camera *cameras, size_t camera_count,
                     double *primitives, struct error *error);

#endif
