/* What firmware needs to change a compiled scene: see core/api/edit.h. */
#ifndef HOST_SCENE_PACK_EDITABLE_H
#define HOST_SCENE_PACK_EDITABLE_H

#include "core/api/edit.h"

#include <stdlib.h>

struct editable {
    rq_layout layout; /* but for its `scene` */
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
