/* The scene compiler, as the rest of the host sees it. */
#ifndef HOST_SCENE_SCENE_H
#define HOST_SCENE_SCENE_H

#include "core/rayquilt.h"
#include "host/base/error.h"
#include "host/capacity/capacity.h"
#include "host/explain/source_map.h"
#include "host/scene/model/inputs.h"
#include "host/scene/model/notes.h"
#include "host/scene/model/options.h"
#include "host/scene/pack/editable.h"
#include "host/scene/progress.h"

/* Frames that differ only in their camera can share one compiled scene, a reel. Its world must hold
 * all their cameras, so the choice of frames shows in its identity, and in the pixels' rounding. */
enum reel_choice {
    REEL_USUAL, /* whole where that takes no time to speak of, and else the frames asked for */
    REEL_WHOLE, /* all that a flashed board holds */
    REEL_ASKED  /* just the frames asked for, and as many of them as possible */
};

struct scene;

/* Whether the boards that a scene is meant for would hold it. */
typedef bool scene_judge(const struct scene *scene, const void *context);

struct scene_request {
    const char *path;
    struct scene_options options;
    unsigned frame;      /* from 1 */
    unsigned last_frame; /* of those that will be asked for next, if any; or SCENE_LAST_FRAME */
    enum reel_choice reel;
    uint16_t width, height; /* of the picture, for notes; 0 for the scene's own */
    progress_teller *tell;  /* or NULL */
    struct inputs *inputs;  /* gets the files that are read, even on failure; or NULL */
    /* Meshes give up as little of their look as satisfies this, with a note. It may be NULL. */
    scene_judge *fits;
    const void *fits_context;
    uint32_t identity; /* if they can give up just enough to compile to this, they do; or 0 */
};

struct scene {
    char *path;
    rq_scene *compiled;     /* `compiled->size` bytes */
    uint64_t source_hash;   /* of the files that it came from: the same in every release */
    uint16_t width, height; /* its default size */
    uint16_t samples;       /* its default, too */
    uint16_t noise;         /* the same, as an rq_job's `contrast` */
    unsigned frames;        /* how many the file declares; 1 for a still */
    /* The frames, counted from 1, that `compiled` can draw: see scene_camera(). */
    unsigned first_frame, last_frame;
    double primitives; /* with every instance and recursion counted out */
    struct mesh_tally meshes;
    struct notes notes;
    bool has_names;
    bool has_plainer_forms; /* `fits` and `identity` can make a difference */
    struct editable editable;
    struct source_map *source_map;
};

/* Compiles a file for one frame, and for those that can share its reel. Any thread may call it. */
struct scene *scene_compile(const struct scene_request *request, struct error *error);

/* The same, for just a file and a frame. */
struct scene *scene_load(const char *path, unsigned frame, struct error *error);
void scene_free(struct scene *scene);

/* The job's `camera` for a frame from `first_frame` to `last_frame`. */
uint16_t scene_camera(const struct scene *scene, unsigned frame);

/* What the command line asks of a picture. 0 leaves each to the scene. */
struct job_wishes {
    uint16_t width, height, samples;
    uint16_t contrast,
        noise; /* in 65,536ths: the first for the classic method, the other for paths */
};

/* The job for those, but for its camera. It says so if a wish is not for the scene's method. */
rq_job scene_job(const struct scene *scene, struct job_wishes wishes);

/* The same, with no word on wishes that do not apply. */
rq_job scene_quiet_job(const struct scene *scene, struct job_wishes wishes);

/* What a board must have to draw the scene for this job. */
struct capacity scene_needs(const struct scene *scene, const rq_job *job);

#endif
