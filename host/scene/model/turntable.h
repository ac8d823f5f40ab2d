/* A camera that goes once around a scene in which nothing else moves. */
#ifndef HOST_SCENE_MODEL_TURNTABLE_H
#define HOST_SCENE_MODEL_TURNTABLE_H

#include "host/scene/model/model.h"

/* Of a model that has a turntable, from frame 1 on. */
struct camera turntable_camera(const struct model *model, unsigned frame);

#endif
