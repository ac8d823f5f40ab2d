#include "host/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "host/base/memory.h"
#include "host/scene/pack/pack.h"
#include "host/scene/read.h"
#include "host/scene/shapes/table.h"

/* The frames that one compiled scene may cover. So many cameras fit a micro:bit's scene pool. */
enum {
    REEL_FRAMES = 128
};

/* A frame, and those around it that differ from it only in their camera. */
struct reel {
    const struct model *model;
    const rq_scene *alone; /* the model, packed with just its own camera */
    unsigned start;        /* the frame of cameras[0] */
    struct camera cameras[REEL_FRAMES];
};

/* A frame that fails to compile is simply not part of the reel: its own turn will report it. */
static bool joins_reel(struct reel *reel, unsigned frame) {
    struct error unused;
    double primitives = 0;
    struct reading reading = {
        .path = reel->model->path, .frame = frame, .options = reel->model->options};
    struct model *model = model_read_with(&reading, &unused);
    rq_scene *packed =
        model ? pack_model(&(struct packing){model, shape_types, &reel->model->camera, 1},
                           &primitives, &unused)
              : NULL;
    bool same = packed && packed->size == reel->alone->size &&
                memcmp(packed, reel->alone, packed->size) == 0 &&
                model->picture.width == reel->model->picture.width &&
                model->picture.height == reel->model->picture.height;
    if (same) {
        reel->cameras[frame - reel->start] = model->camera;
    }
    free(packed);
    model_free(model);
    return same;
}

/* Widens the scene from its one frame to all that it can draw by holding their cameras too. */
static void widen(struct scene *scene, const struct model *model) {
    unsigned frame = scene->first_frame;
    struct reel reel = {model, scene->compiled, frame - (frame - 1) % REEL_FRAMES, {{.angle = 0}}};
    reel.cameras[frame - reel.start] = model->camera;
    unsigned first = frame;
    unsigned last = frame;
    while (first > reel.start && joins_reel(&reel, first - 1)) {
        first--;
    }
    while (last < scene->frames && last + 1 < reel.start + REEL_FRAMES &&
           joins_reel(&reel, last + 1)) {
        last++;
    }
    struct error unused; /* cameras that lie too far apart for one world keep one each */
    rq_scene *wide =
        last == first
            ? NULL
            : pack_model(&(struct packing){model, shape_types, &reel.cameras[first - reel.start],
                                           last - first + 1},
                         &scene->primitives, &unused);
    if (wide) {
        free(scene->compiled);
        scene->compiled = wide;
        scene->first_frame = first;
        scene->last_frame = last;
    }
}

struct scene *scene_compile(const struct scene_request *request, struct error *error) {
    const unsigned frame = request->frame;
    struct reading reading = {.path = request->path, .frame = frame, .options = request->options};
    struct model *model = model_read_with(&reading, error);
    if (!model) {
        return NULL;
    }
    struct scene *scene = allocate(1, sizeof *scene);
    *scene = (struct scene){.path = format_text("%s", request->path),
                            .notes = model->notes,
                            .source_hash = model->source_hash,
                            .width = (uint16_t)model->picture.width,
                            .height = (uint16_t)model->picture.height,
                            .frames = model->picture.frames,
                            .first_frame = model->animated ? frame : 1,
                            .last_frame = model->animated ? frame : MODEL_MAX_FRAMES};
    scene->compiled = pack_model(&(struct packing){model, shape_types, &model->camera, 1},
                                 &scene->primitives, error);
    if (!scene->compiled) {
        scene_free(scene);
        scene = NULL;
    } else if (model->animated && frame <= scene->frames) {
        widen(scene, model);
    }
    model_free(model);
    return scene;
}

struct scene *scene_load(const char *path, unsigned frame, struct error *error) {
    return scene_compile(&(struct scene_request){.path = path, .frame = frame}, error);
}

void scene_free(struct scene *scene) {
    if (scene) {
        free(scene->compiled);
        free(scene->path);
        free(scene);
    }
}

uint16_t scene_camera(const struct scene *scene, unsigned frame) {
    return scene->compiled->cameras > 1 ? (uint16_t)(frame - scene->first_frame) : 0;
}

rq_capacity scene_needs(const struct scene *scene, const rq_job *job) {
    rq_capacity needs = scene->compiled->needs;
    if (job->contrast > 0) {
        needs.features |= RQ_ANTIALIAS;
    } else if (job->samples > 1) {
        needs.features |= RQ_SAMPLES;
    }
    return needs;
}
