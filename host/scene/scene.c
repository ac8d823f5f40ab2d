#include "host/scene/scene.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

#include "host/base/memory.h"
#include "host/base/text.h"
#include "host/scene/model/turntable.h"
#include "host/scene/pack/pack.h"
#include "host/scene/read.h"
#include "host/scene/shapes/table.h"

/* So many cameras fit a micro:bit's scene pool. */
enum {
    REEL_FRAMES = 128
};

struct frames {
    unsigned first, last;
};

struct compilation {
    const struct scene_request *request;
    struct progress *progress;
    struct model *model;    /* of the request's frame */
    struct frames allowed;  /* in its reel */
    struct camera *cameras; /* one for each of those */
    struct frames reel;
};

static struct model *read_frame(const struct scene_request *request, unsigned frame,
                                struct error *error) {
    bool asked =
        frame == request->frame || (frame > request->frame && frame <= request->last_frame);
    struct reading reading = {.path = request->path,
                              .frame = frame,
                              .options = request->options,
                              .silent = !asked,
                              .inputs = request->inputs};
    return model_read_with(&reading, error);
}

static struct frames allowed_frames(const struct scene_request *request,
                                    const struct model *model) {
    unsigned frame = request->frame;
    unsigned last =
        request->last_frame == SCENE_LAST_FRAME ? model->picture.frames : request->last_frame;
    struct frames asked = {frame, MAX(frame, last)};
    if (model->animated && request->reel == REEL_ASKED) {
        return asked;
    }
    if (!model->animated || frame > model->picture.frames) {
        return (struct frames){frame, frame};
    }
    struct frames whole = {.first = frame - (frame - 1) % REEL_FRAMES};
    whole.last = MIN(whole.first + REEL_FRAMES - 1, model->picture.frames);
    return request->reel == REEL_WHOLE || !model->slow || model->turntable.frames > 0
               ? whole
               : (struct frames){frame, MIN(asked.last, whole.last)};
}

static struct camera *camera_of(const struct compilation *it, unsigned frame) {
    return &it->cameras[frame - it->allowed.first];
}

/* A frame that cannot be read is simply not part of the reel: its own turn will report that. */
static bool joins_reel(const struct compilation *it, unsigned frame) {
    progress_step(it->progress, "reading %s, frame %u of %u", it->request->path, frame,
                  it->allowed.last);
    struct error unused;
    struct model *model = read_frame(it->request, frame, &unused);
    bool same = model && model->source_hash == it->model->source_hash &&
                model->contents_hash == it->model->contents_hash;
    if (same) {
        *camera_of(it, frame) = model->camera;
    }
    model_free(model);
    return same;
}

static struct frames find_reel(const struct compilation *it) {
    if (it->model->turntable.frames > 0) {
        for (unsigned frame = it->allowed.first; frame <= it->allowed.last; frame++) {
            *camera_of(it, frame) = turntable_camera(it->model, frame);
        }
        return it->allowed;
    }
    struct frames reel = {it->request->frame, it->request->frame};
    *camera_of(it, reel.first) = it->model->camera;
    while (reel.first > it->allowed.first && joins_reel(it, reel.first - 1)) {
        reel.first--;
    }
    while (reel.last < it->allowed.last && joins_reel(it, reel.last + 1)) {
        reel.last++;
    }
    return reel;
}

/* Cameras may lie too far apart for one world, or one of them be refused. Then the half with the
 * request's frame is tried. */
static bool pack_reel(const struct compilation *it, struct frames reel, struct thrift thrift,
                      struct scene *scene, struct error *error) {
    const struct scene_request *request = it->request;
    progress_step(it->progress, "packing %s", request->path);
    scene->notes = it->model->notes;
    struct packing packing = {
        .model = it->model,
        .types = shape_types,
        .cameras = camera_of(it, reel.first),
        .camera_count = reel.last - reel.first + 1,
        .thrift = thrift,
        .tally = &scene->meshes,
        .notes = &scene->notes,
        .editable = &scene->editable,
        .source_map = &scene->source_map,
        .aspect = request->width ? (double)request->width / request->height
                                 : (double)scene->width / scene->height,
    };
    scene->compiled = pack_model(&packing, &scene->primitives, error);
    scene->first_frame = it->model->animated ? reel.first : 1;
    scene->last_frame = it->model->animated ? reel.last : UINT_MAX;
    if (scene->compiled || reel.first == reel.last) {
        return scene->compiled;
    }
    unsigned middle = (reel.first + reel.last) / 2;
    return pack_reel(it,
                     request->frame <= middle ? (struct frames){reel.first, middle}
                                              : (struct frames){middle + 1, reel.last},
                     thrift, scene, error);
}

/* More triangles than these would fit no board that lacks compact meshes. */
static bool may_be_loose(const struct scene *scene) {
    return scene->meshes.triangles > 0 && scene->meshes.triangles <= 5000;
}

static struct scene *pack_scene(const struct compilation *it, struct thrift thrift,
                                struct error *error) {
    const struct model *model = it->model;
    struct scene *scene = allocate(1, sizeof *scene);
    *scene = (struct scene){.path = format_text("%s", model->path),
                            .source_hash = model->source_hash,
                            .width = (uint16_t)model->picture.width,
                            .height = (uint16_t)model->picture.height,
                            .samples = (uint16_t)model->picture.samples,
                            .noise = (uint16_t)fmin(ceil(model->picture.noise * 65536), UINT16_MAX),
                            .frames = model->picture.frames,
                            .has_names = model->has_names};
    if (!pack_reel(it, it->reel, thrift, scene, error)) {
        scene_free(scene);
        return NULL;
    }
    scene->has_plainer_forms = model->has_plainer_materials || may_be_loose(scene);
    return scene;
}

static bool has_identity(const struct scene *scene, const void *identity) {
    return scene->compiled->identity == *(const uint32_t *)identity;
}

/* The richest form below the whole one, and down to `plainest`, that satisfies the judge. `fault`
 * is as for note_thrift(). */
static struct scene *pack_until(const struct compilation *it, scene_judge *judge,
                                const void *context, enum plainness plainest, const char *fault) {
    struct thrift thrift = {0};
    while (be_thriftier(&thrift, it->model->texture_side) && thrift.plainness <= plainest) {
        struct scene *scene = pack_scene(it, thrift, &(struct error){""});
        if (scene && (!judge || judge(scene, context))) {
            note_thrift(&scene->notes, scene->path, thrift, fault);
            return scene;
        }
        scene_free(scene);
    }
    return NULL;
}

/* The form that the request asks for or else the matt one, by which a refusal is best explained. */
static struct scene *pack_thriftily(const struct compilation *it, struct error *error) {
    const struct scene_request *request = it->request;
    struct scene *whole = pack_scene(it, (struct thrift){0}, error);
    if (whole ? !whole->has_plainer_forms || has_identity(whole, &request->identity)
              : !it->model->has_plainer_materials) {
        return whole;
    }
    const struct error fault = whole ? (struct error){""} : *error;
    const enum plainness plainest = whole && may_be_loose(whole) ? LOOSE_TRIANGLES : MATT_SURFACES;
    struct scene *scene =
        request->identity ? pack_until(it, has_identity, &request->identity, plainest, fault.text)
                          : NULL;
    if (!scene && whole && (!request->fits || request->fits(whole, request->fits_context))) {
        return whole;
    }
    scene_free(whole);
    if (scene) {
        return scene;
    }
    struct scene *matt = pack_scene(it, (struct thrift){MATT_SURFACES, 0}, error);
    if (matt && (plainest == LOOSE_TRIANGLES || !request->fits ||
                 request->fits(matt, request->fits_context))) {
        scene = pack_until(it, request->fits, request->fits_context, plainest, fault.text);
    }
    scene_free(scene ? matt : NULL);
    return scene ? scene : matt;
}

static struct scene *compile_model(struct compilation *it, struct error *error) {
    it->allowed = allowed_frames(it->request, it->model);
    it->cameras = allocate(it->allowed.last - it->allowed.first + 1, sizeof *it->cameras);
    it->reel = find_reel(it);
    struct scene *scene = pack_thriftily(it, error);
    free(it->cameras);
    return scene;
}

struct scene *scene_compile(const struct scene_request *request, struct error *error) {
    struct compilation it = {.request = request, .progress = progress_begin(request->tell)};
    progress_step(it.progress, "reading %s", request->path);
    it.model = read_frame(request, request->frame, error);
    struct scene *scene = it.model ? compile_model(&it, error) : NULL;
    model_free(it.model);
    progress_end(it.progress);
    return scene;
}

struct scene *scene_load(const char *path, unsigned frame, struct error *error) {
    return scene_compile(&(struct scene_request){.path = path, .frame = frame}, error);
}

void scene_free(struct scene *scene) {
    if (scene) {
        editable_clear(&scene->editable);
        free(scene->compiled);
        free(scene->source_map);
        free(scene->path);
        free(scene);
    }
}

uint16_t scene_camera(const struct scene *scene, unsigned frame) {
    return scene->compiled->cameras > 1 ? (uint16_t)(frame - scene->first_frame) : 0;
}

rq_job scene_quiet_job(const struct scene *scene, struct job_wishes wishes) {
    rq_job job = {.width = wishes.width ? wishes.width : scene->width,
                  .height = wishes.height ? wishes.height : scene->height,
                  .samples = wishes.samples ? wishes.samples : scene->samples};
    if (scene->compiled->needs.features & RQ_PATHS) {
        job.contrast = wishes.noise ? wishes.noise : scene->noise;
    } else {
        job.contrast = wishes.contrast;
        job.samples = job.contrast ? 1 : job.samples;
    }
    return job;
}

rq_job scene_job(const struct scene *scene, struct job_wishes wishes) {
    const bool paths = scene->compiled->needs.features & RQ_PATHS;
    if (paths && wishes.contrast) {
        say("%s: paths smooth edges by their --samples, so --antialias is not used", scene->path);
    }
    if (!paths && wishes.noise) {
        say("%s: --noise is for method = \"paths\", so it is not used", scene->path);
    }
    return scene_quiet_job(scene, wishes);
}

struct capacity scene_needs(const struct scene *scene, const rq_job *job) {
    return capacity_of_job(scene->compiled, job);
}
