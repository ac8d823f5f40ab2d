/* An accessor is glTF's typed array. It is read in place, since many primitives may share one. */
#ifndef HOST_SCENE_FORMATS_MESH_GLTF_ACCESSOR_H
#define HOST_SCENE_FORMATS_MESH_GLTF_ACCESSOR_H

#include "host/scene/formats/mesh/gltf/document.h"
#include "host/scene/formats/mesh/scalar.h"

struct strided {
    const char *bytes; /* NULL where all values are zero */
    size_t stride;
    struct scalar_type type;
};

struct accessor {
    struct item item; /* without `json` where the file has none */
    size_t count;
    size_t width; /* numbers in an element */
    double unit;  /* the whole number that stands for 1, or 0 where they are not normalized */
    struct strided dense;
    size_t sparse_count; /* of elements that replace the dense ones */
    struct strided sparse_indices, sparse_values;
};

/* The accessor in a field of `from`, whose elements must have `width` numbers. */
struct accessor accessor_open(struct gltf *gltf, struct item from, const char *field, size_t width);

/* Fills `numbers` with an element, or leaves them be where the index is past the end. */
void accessor_get(const struct accessor *accessor, size_t index, double *numbers);

#endif
