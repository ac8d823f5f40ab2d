/* What firmware needs to change a compiled scene: see core/api/edit.h. */
#ifndef HOST_SCENE_PACK_EDITABLE_H
#define HOST_SCENE_PACK_EDITABLE_H

#include "core/api/edit.h"

#include <stdlib.h>

#define WORLD_VIEW_BITS 8

struct editable {
    rq_layout layout; /* but for its `scene` */
    /* The first camera, looking at what is sharp. Its unit is 2^WORLD_VIEW_BITS of the world's. */
    rq_view world_view;
    struct named_thing {
        char *name;
        rq_thing thing;
    } * names; /* only where the scene's options ask for them */
    size_t name_count;
};

static inline void editable_clear(struct editable *editable) {
    for (size_t i = 0; i < editable->name_count; i++) {
        free(editable->names[i].name);
    }
    free(editable->names);
    *editable = (struct editable){0};
}

#endif
