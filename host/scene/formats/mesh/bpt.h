/* Bezier patches from .bpt files. */
#ifndef HOST_SCENE_FORMATS_MESH_BPT_H
#define HOST_SCENE_FORMATS_MESH_BPT_H

#include "host/scene/formats/mesh/text.h"

/* The nets lie in the arena. */
bool bpt_read(struct text *text, struct arena *arena, struct patches *patches);

#endif
