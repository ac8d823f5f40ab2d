/* The leaves of a compact mesh: which triangles may share one, and its bytes. */
#ifndef HOST_SCENE_PACK_MESH_LEAF_H
#define HOST_SCENE_PACK_MESH_LEAF_H

#include "host/scene/pack/sah.h"

struct leaf {
    const struct entry *triangles; /* of one shape */
    size_t triangle_count;
    uint32_t vertices[RQ_LEAF_ROWS]; /* among that shape's points */
    size_t vertex_count;

    /* Where those lie in the world, and how the leaf measures that. */
    rq_point *points;
    struct bounds bounds;
    rq_point center;
    uint8_t shift;
};

/* A bit for each rq_vertex_attribute. */
uint8_t attributes_of(const struct item *triangle);

/* Lists the triangles' vertices. False if they cannot be one leaf. */
bool gather_leaf(struct leaf *leaf, const struct entry *triangles, size_t count);

/* The first adds a leaf and its rows, and returns where. The second adds its attributes. */
uint32_t write_leaf(struct site *site, const struct leaf *leaf, struct bytes *bytes);
void write_attributes(struct site *site, const struct leaf *leaf, uint32_t at, struct bytes *bytes);

#endif
