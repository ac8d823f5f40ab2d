#ifndef HOST_SCENE_MODEL_ROTATION_H
#define HOST_SCENE_MODEL_ROTATION_H

#include "host/scene/model/vector.h"

/* About X, Y and Z in turn. */
vec3 rotate_by_degrees(vec3 point, vec3 degrees);

#endif
