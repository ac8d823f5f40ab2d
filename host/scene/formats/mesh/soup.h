/* A mesh file's triangles on their way into the model: read, welded, then wound outward. */
#ifndef HOST_SCENE_FORMATS_MESH_SOUP_H
#define HOST_SCENE_FORMATS_MESH_SOUP_H

#include "host/scene/formats/mesh/pbr.h"

#define SOUP_NONE UINT32_MAX

/* Each attribute has its own index, so corners may share a point and differ in all else. */
struct corner {
    uint32_t point;
    uint32_t normal;    /* or SOUP_NONE */
    uint32_t uv, color; /* one past the end of its array is none */
};

struct facet {
    struct corner corners[3];
    uint32_t material; /* or SOUP_NONE */
};

/* The arrays are on the heap. */
struct soup {
    vec3 *points;
    vec3 *normals;  /* of length 1, or zero where the file's is undefined */
    struct uv *uvs; /* as the file has them: see pbr_place() */
    vec3 *colors;   /* as a screen shows them */
    struct facet *facets;
    struct pbr *materials;
    size_t point_count, normal_count, uv_count, color_count, facet_count, material_count;
};

/* Points along the side from which the corners run counter-clockwise, at twice the area. */
static inline vec3 facet_area(const struct soup *soup, const struct facet *facet) {
    vec3 first = soup->points[facet->corners[0].point];
    return vec_cross(vec_subtract(soup->points[facet->corners[1].point], first),
                     vec_subtract(soup->points[facet->corners[2].point], first));
}

/* Makes corners at one place share a point, and drops facets that collapse or repeat. */
void soup_weld(struct soup *soup);

/* Winds each connected piece one way, so that its normals leave the body. */
void soup_orient(struct soup *soup);

/* Leaves at most so many facets of a welded soup, and perhaps none. */
void soup_simplify(struct soup *soup, size_t most);

/* For each piece of a welded soup, whether it lies within an odd number of closed pieces, and so is
 * the wall of a hollow. `piece_of` has an entry for each facet. Release with free(). */
bool *soup_find_hollows(const struct soup *soup, const uint32_t *piece_of, const bool *closed,
                        size_t piece_count);

#endif
