/* Packs a model into the bytes of core/scene/scene.h. */
#ifndef HOST_SCENE_PACK_PACK_H
#define HOST_SCENE_PACK_PACK_H

#include "core/rayquilt.h"
#include "host/base/error.h"
#include "host/scene/model/model.h"
#include "host/scene/pack/editable.h"
#include "host/scene/pack/shape_type.h"
#include "host/scene/pack/source_map.h"
#include "host/scene/pack/thrift.h"

struct packing {
    const struct model *model;
    const struct shape_type *const *types; /* by kind */
    const struct camera *cameras;          /* they stand in for the model's own */
    size_t camera_count;
    struct thrift thrift;
    struct mesh_tally *tally;       /* is filled in; may be NULL */
    struct notes *notes;            /* gains those on the model's own view; may be NULL */
    struct editable *editable;      /* is filled in; may be NULL */
    struct source_map **source_map; /* gets one to release with free(); may be NULL */
    double aspect;                  /* the picture's width over its height, for those notes */
};

/* Release the result with free(). */
rq_scene *pack_model(const struct packing *packing, double *primitives, struct error *error);

#endif
