/* Numbers as binary files hold them. */
#ifndef HOST_SCENE_FORMATS_MESH_SCALAR_H
#define HOST_SCENE_FORMATS_MESH_SCALAR_H

#include <stdbool.h>

enum scalar_kind {
    SCALAR_UNSIGNED,
    SCALAR_SIGNED,
    SCALAR_FLOAT
};

struct scalar_type {
    enum scalar_kind kind;
    unsigned size; /* 1, 2 or 4 bytes; of a float, 4 or 8 */
    bool big_endian;
};

#define SCALAR_UINT16 ((struct scalar_type){SCALAR_UNSIGNED, 2, false})
#define SCALAR_UINT32 ((struct scalar_type){SCALAR_UNSIGNED, 4, false})
#define SCALAR_FLOAT32 ((struct scalar_type){SCALAR_FLOAT, 4, false})

/* The bytes need not be aligned. */
double scalar_read(const char *bytes, struct scalar_type type);

#endif
