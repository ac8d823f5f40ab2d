/* Compresses 4 by 4 texels into 8 bytes. */
#ifndef HOST_SCENE_PACK_BC1_H
#define HOST_SCENE_PACK_BC1_H

#include "core/scene/texture.h"
#include "host/scene/model/texture.h"

enum {
    BLOCK_SIDE = 4,
    BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE
};

/* Row by row. A texel with an alpha of 0 is a hole, and any other is opaque. */
rq_texel_block bc1_compress(const struct rgba texels[BLOCK_TEXELS]);

#endif
