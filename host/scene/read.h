/* Turns a scene file (Lua, NFF or a mesh) into a model. */
#ifndef HOST_SCENE_READ_H
#define HOST_SCENE_READ_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

/* The file's extension, in any case, says what it holds. Frames count from 1. The work is done in
 * a child process, which has ended by the time this returns. */
struct model *model_read(const char *path, unsigned frame, struct error *error);

/* The same, with another limit on the processor time that a script may take. */
struct model *model_read_within(const char *path, unsigned frame, double script_seconds,
                                struct error *error);

/* Accepts NULL. */
void model_free(struct model *model);

#endif
