/* Packs the faces of a solid's parts. Faces that fixed point could not tell apart are given the
 * same numbers, so a flush cut leaves no skin, and parts that touch leave no seam. */
#ifndef HOST_SCENE_SHAPES_CSG_FACES_H
#define HOST_SCENE_SHAPES_CSG_FACES_H

#include "host/scene/pack/packer.h"
#include "host/scene/shapes/csg/tree.h"

/* A cone in world units; a sphere has both ends at its centre. */
struct round {
    struct cone cone;
    bool is_sphere;
    uint32_t offset;
};

/* The faces of one solid so far. */
struct faces {
    struct ball bound;
    struct half_space walls[MODEL_MAX_CSG_PARTS * RQ_MAX_WALLS];
    struct round rounds[MODEL_MAX_CSG_PARTS];
    size_t wall_count, round_count;
};

/* Fills in the part's walls, and its curved surface. `own` is placed in the world. */
void pack_faces(struct site *site, struct faces *faces, const struct placed *own,
                rq_csg_part *part);

#endif
