/* Compiling a scene in a thread, which may outlive the render's interest in it. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct compilation {
    atomic_int holders; /* the render and the thread */
    struct scene_request request;
    struct scene *scene;
    struct inputs inputs;
    struct error error;
    char path[];
};

static void let_go(struct compilation *compilation) {
    if (--compilation->holders == 0) {
        scene_free(compilation->scene);
        inputs_clear(&compilation->inputs);
        free(compilation);
    }
}

static void *compile(void *context) {
    struct compilation *compilation = context;
    compilation->scene = scene_compile(&compilation->request, &compilation->error);
    let_go(compilation);
    return NULL;
}

struct scene *compile_aside(struct render *render, const struct scene_request *request,
                            struct error *error) {
    size_t path_size = strlen(request->path) + 1;
    struct compilation *compilation = allocate(1, sizeof *compilation + path_size);
    compilation->holders = 2;
    compilation->request = *request;
    compilation->request.path = memcpy(compilation->path, request->path, path_size);
    compilation->request.inputs = render->options->watch ? &compilation->inputs : NULL;

    struct scene *scene = NULL;
    scheduler_hold(render->scheduler, true);
    if (loop_offload(render, compile, compilation)) {
        scheduler_hold(render->scheduler, render->held);
        watch_files(render, &compilation->inputs, request->frame == render->first_frame);
        scene = compilation->scene;
        compilation->scene = NULL;
        *error = compilation->error;
    }
    let_go(compilation);
    return scene;
}
