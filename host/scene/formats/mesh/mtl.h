/* The materials of an OBJ file, from the MTL libraries that it names. A fault in a library costs
 * only colours, so it gets a note and never fails. */
#ifndef HOST_SCENE_FORMATS_MESH_MTL_H
#define HOST_SCENE_FORMATS_MESH_MTL_H

#include <jansson.h>

#include "host/scene/formats/mesh/reader.h"
#include "host/scene/formats/mesh/text.h"

/* JSON objects serve as hash tables. */
struct mtl {
    struct mesh_reader *reader;
    json_t *libraries; /* the paths that were tried */
    json_t *defined;   /* a name's index in the soup's materials */
    json_t *used;      /* a name's index in the order of use */
    bool lacks_library;
};

struct mtl mtl_start(struct mesh_reader *reader);

/* Defines the materials of one library, whose bytes it may change. */
void mtl_read(struct mtl *mtl, const char *path, struct source *source);

/* These read the rest of an OBJ's line: `mtllib`, and `usemtl`, which gives a face's material. */
void mtl_load(struct mtl *mtl, struct text *text);
uint32_t mtl_use(struct mtl *mtl, struct text *text);

/* Turns the faces' materials into the soup's, since a library may be named after its use. */
void mtl_resolve(struct mtl *mtl);

void mtl_release(struct mtl *mtl);

#endif
