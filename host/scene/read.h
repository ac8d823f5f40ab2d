/* Turns a scene file (Lua, NFF or a mesh) into a model. */
#ifndef HOST_SCENE_READ_H
#define HOST_SCENE_READ_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

struct reading {
    const char *path; /* its extension, in any case, says what the file holds */
    unsigned frame;   /* from 1 */
    struct scene_options options;
    double script_seconds; /* of processor time; 0 for the usual limit */
    bool silent;           /* what a script prints is not shown */
    struct inputs *inputs; /* as in scene_request */
};

/* The work is done in a child process, which has ended by the time this returns. */
struct model *model_read_with(const struct reading *reading, struct error *error);

/* The same, for just a file and a frame. */
struct model *model_read(const char *path, unsigned frame, struct error *error);

/* Accepts NULL. */
void model_free(struct model *model);

#endif
