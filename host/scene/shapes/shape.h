/* What a file in this folder needs, to say how one kind of shape is read, bounded and packed. */
#ifndef HOST_SCENE_SHAPES_SHAPE_H
#define HOST_SCENE_SHAPES_SHAPE_H

#include "host/scene/formats/lua/words.h"
#include "host/scene/pack/packer.h"

#define AS_DECLARATIONS(KIND, name, data)                                                          \
    extern const struct word name##_words[];                                                       \
    extern const struct shape_type name##_type;
SHAPE_KINDS(AS_DECLARATIONS)
#undef AS_DECLARATIONS

extern const struct word bounds_words[];

/* csg/extent.c: the `tight_bounds` of a solid, or of a shape that can be part of one. */
struct bounds bounds_as_solid(const struct item *item);

/* sphere.c: from the call's `center` and `radius`. */
struct sphere as_sphere(struct value call);

/* sphere.c: its surface is not within it. */
bool sphere_holds(const struct sphere *sphere, vec3 point);

/* cone.c: the same, as if it were closed. */
bool cone_holds(const struct cone *cone, vec3 point);

/* disc.c: adds a record for a disc that is the item, or a part of it. */
void write_disc(struct site *site, const struct item *item, const struct transform *space,
                struct disc disc);

/* lathe.c: a record but for its head, and the radius that must be large enough to trace. */
rq_lathe to_lathe(struct packer *packer, const struct lathe *lathe, const struct transform *space);
double lathe_size(const struct lathe *lathe);

/* polygon.c: packs three of the points, with their normals if there are any. */
void pack_triangle(struct site *site, const struct item *item, const struct transform *space,
                   const vec3 *points, const vec3 *normals, const uint32_t corners[3]);

#endif
