#include "host/scene/read.h"

#include <stdlib.h>
#include <unistd.h>

#include "host/base/path.h"
#include "host/scene/confine/confine.h"
#include "host/scene/confine/limits.h"
#include "host/scene/formats/lua/script.h"
#include "host/scene/formats/mesh/mesh_file.h"
#include "host/scene/formats/mesh/showcase.h"
#include "host/scene/formats/nff/nff.h"
#include "host/scene/formats/source.h"
#include "host/scene/model/build.h"
#include "host/scene/shapes/table.h"

struct request {
    struct model *model;
    const struct reading *reading;
};

static bool read_by_extension(struct model *model, unsigned frame, struct error *error) {
    bool is_script = path_has_extension(model->path, ".lua");
    if (!is_script && model->options.definition_count > 0) {
        return fail(error, "%s: -D is for a Lua script", model->path);
    }
    if (is_mesh_path(model->path)) {
        return showcase_read(model, error);
    }
    if (model->options.mesh_view.up || model->options.mesh_view.has_angles) {
        return fail(error, "%s: --up and --view are for a mesh file; a scene has its own camera",
                    model->path);
    }
    if (model->options.mesh_view.triangles) {
        return fail(error, "%s: --triangles is for a mesh file; a scene's `mesh` takes `triangles`",
                    model->path);
    }
    if (!is_script && !path_has_extension(model->path, ".nff")) {
        return fail(error, "%s: a scene's name ends in .lua, .nff, " MESH_EXTENSIONS, model->path);
    }
    struct source source;
    if (!source_load(model, model->path, &source, error)) {
        return false;
    }
    bool read = is_script ? script_read(model, &source, vocabulary, frame, error)
                          : nff_read(model, source.bytes, source.size, error);
    free(source.bytes);
    return read;
}

static bool serve_request(void *context, struct error *error) {
    const struct request *request = context;
    if (request->reading->silent) {
        close(STDERR_FILENO);
    }
    if (!read_by_extension(request->model, request->reading->frame, error)) {
        return false;
    }
    model_finish(request->model);
    return true;
}

static struct model *read_once(const struct reading *reading, double gamma, struct error *error) {
    struct request request = {model_create(reading->path, error), reading};
    if (!request.model) {
        return NULL;
    }
    request.model->options = reading->options;
    request.model->decoding_gamma = gamma;
    double seconds = reading->script_seconds > 0 ? reading->script_seconds : READ_SCRIPT_SECONDS;
    bool read = confine_run(serve_request, &request, reading->path, seconds, error);
    for (const struct sought_file *file = request.model->sought; file && reading->inputs;
         file = file->previous) {
        inputs_add(reading->inputs, file->path, file->stamp);
    }
    if (!read) {
        model_free(request.model);
        return NULL;
    }
    return request.model;
}

struct model *model_read_with(const struct reading *reading, struct error *error) {
    struct model *model = read_once(reading, 0, error);
    if (!model || model->decoding_gamma == 0 || model->decoding_gamma == model->picture.gamma) {
        return model;
    }
    /* It set its gamma after it had used colours that depend on it. */
    const double gamma = model->picture.gamma;
    model_free(model);
    struct reading again = *reading;
    again.silent = true;
    return read_once(&again, gamma, error);
}

struct model *model_read(const char *path, unsigned frame, struct error *error) {
    return model_read_with(&(struct reading){.path = path, .frame = frame}, error);
}

void model_free(struct model *model) {
    if (model) {
        arena_free(model->arena);
    }
}
