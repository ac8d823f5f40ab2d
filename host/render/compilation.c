/* Compiling a scene in a thread, which may outlive the render's interest in it. */
#include "host/base/memory.h"
#include "host/render/internal.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct compilation {
    atomic_int holders; /* the render and the thread */
    struct scene_request request;
    struct audience audience;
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

static struct audience audience_of(const struct render *render) {
    const struct render_options *options = render->options;
    struct audience audience = {
        .wishes = render_wishes(options), .may_page = true, .tailors = options->tailor};
    audience_add(&audience, render->catalogue, options->flash_board);
    for (size_t i = 0; i < options->emulation_count; i++) {
        audience_add(&audience, render->catalogue, options->emulations[i].board);
    }
    return audience;
}

bool form_adopt(struct render *render, uint32_t identity) {
    const struct render_options *options = render->options;
    bool adopts = (options->port_count > 0 || options->expects_guests) && identity != 0 &&
                  render->form.identity == 0 && render->scene->has_plainer_forms &&
                  identity != render->scene->compiled->identity;
    if (adopts) {
        render->form = (struct form){identity, true};
    }
    return adopts;
}

struct scene *compile_aside(struct render *render, const struct scene_request *request,
                            struct error *error) {
    size_t path_size = strlen(request->path) + 1;
    struct compilation *compilation = allocate(1, sizeof *compilation + path_size);
    compilation->holders = 2;
    compilation->request = *request;
    compilation->request.path = memcpy(compilation->path, request->path, path_size);
    compilation->request.inputs = render->options->watch ? &compilation->inputs : NULL;
    compilation->audience = audience_of(render);
    compilation->request.fits = audience_fits;
    compilation->request.fits_context = &compilation->audience;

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
