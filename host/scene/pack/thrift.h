/* How much of the look of its mesh files a scene gives up to fit a board. All zero is nothing. */
#ifndef HOST_SCENE_PACK_THRIFT_H
#define HOST_SCENE_PACK_THRIFT_H

#include "host/scene/model/notes.h"

enum plainness {
    AS_MADE,
    MEAN_COLORS,    /* in place of textures and the colours of vertices */
    MATT_SURFACES,  /* in those colours */
    LOOSE_TRIANGLES /* as polygons, for firmware that lacks compact meshes */
};

struct thrift {
    enum plainness plainness;
    unsigned texture_side; /* the longest; 0 for any */
};

/* Takes the next step down, for a model whose textures are at most so many texels a side. False if
 * there is none. */
bool be_thriftier(struct thrift *thrift, unsigned texture_side);

/* `fault` is why the whole scene could not be packed at all, or empty if a board is the reason. */
void note_thrift(struct notes *notes, const char *path, struct thrift thrift, const char *fault);

#endif
