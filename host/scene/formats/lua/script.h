/* Scenes in Lua: a script whose calls of scene words build the model. */
#ifndef HOST_SCENE_FORMATS_LUA_SCRIPT_H
#define HOST_SCENE_FORMATS_LUA_SCRIPT_H

#include "host/scene/formats/source.h"

struct word_table;

/* Fills a model from model_create(). Call it once, in a confined process (confine.h). */
bool script_read(struct model *model, const struct source *source,
                 const struct word_table *vocabulary, unsigned frame, struct error *error);

#endif
