/* The boards that a scene is compiled for. Its meshes give up what those cannot hold. */
#ifndef HOST_RENDER_AUDIENCE_H
#define HOST_RENDER_AUDIENCE_H

#include "host/boards/fit.h"
#include "host/scene/scene.h"

#define MOST_KINDS_OF_BOARD 32

struct audience {
    struct job_wishes wishes;
    bool may_page, tailors;
    const struct board *boards[MOST_KINDS_OF_BOARD];
    size_t count;
};

/* The name may be a set's. One that is unknown, or NULL, adds nothing. */
void audience_add(struct audience *audience, const struct catalogue *catalogue, const char *name);

/* A scene_judge, whose context is an audience. */
bool audience_fits(const struct scene *scene, const void *context);

struct demand scene_demand(const struct scene *scene, const rq_job *job);

#endif
