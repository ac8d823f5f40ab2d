/* The scene compiler, as the rest of the host sees it. */
#ifndef HOST_SCENE_SCENE_H
#define HOST_SCENE_SCENE_H

#include "core/rayquilt.h"
#include "host/base/error.h"
#include "host/scene/model/notes.h"
#include "host/scene/model/options.h"

struct scene_request {
    const char *path;
    struct scene_options options;
    unsigned frame; /* from 1 */
};

struct scene {
    char *path;
    rq_scene *compiled;     /* `compiled->size` bytes */
    uint64_t source_hash;   /* of the files that it came from: the same in every release */
    uint16_t width, height; /* its default size */
    unsigned frames;        /* how many the file declares; 1 for a still */
    /* The frames, counted from 1, that `compiled` can draw: see scene_camera(). */
    unsigned first_frame, last_frame;
    double primitives; /* with every instance and recursion counted out */
    struct notes notes;
};

/* Compiles a file for one frame. Where frames differ only in their camera, the result is the same
 * for all of them, and draws them all. */
struct scene *scene_compile(const struct scene_request *request, struct error *error);

/* The same, for just a file and a frame. */
struct scene *scene_load(const char *path, unsigned frame, struct error *error);
void scene_free(struct scene *scene);

/* The job's `camera` for a frame from `first_frame` to `last_frame`. */
uint16_t scene_camera(const struct scene *scene, unsigned frame);

/* What a board must have to draw the scene for this job. */
rq_capacity scene_needs(const struct scene *scene, const rq_job *job);

#endif
