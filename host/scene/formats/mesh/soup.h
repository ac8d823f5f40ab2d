/* A mesh file's triangles on their way into the model: imported, welded, then wound outward. */
#ifndef HOST_SCENE_FORMATS_MESH_SOUP_H
#define HOST_SCENE_FORMATS_MESH_SOUP_H

#include "host/base/error.h"
#include "host/scene/model/model.h"

#define SOUP_NO_COLOR UINT32_MAX

struct facet {
    uint32_t points[3];
    uint32_t normals[3]; /* indices too: corners may share a point and keep their own normals */
    uint32_t color;      /* an index, or SOUP_NO_COLOR */
};

/* The arrays are on the heap. */
struct soup {
    vec3 *points;
    vec3 *normals; /* as many as points: of length 1, or zero where the file has none */
    size_t point_count;
    struct facet *facets;
    size_t facet_count;
    vec3 *colors;
};

/* Points along the side from which the corners run counter-clockwise, at twice the area. */
static inline vec3 facet_area(const struct soup *soup, const struct facet *facet) {
    vec3 first = soup->points[facet->points[0]];
    return vec_cross(vec_subtract(soup->points[facet->points[1]], first),
                     vec_subtract(soup->points[facet->points[2]], first));
}

/* Fills an empty soup, which must be released whatever the result. */
bool soup_import(struct model *model, const char *path, struct soup *soup, struct error *error);

/* Makes corners at one place share a point, and drops facets that collapse or repeat. */
void soup_weld(struct soup *soup);

/* Winds each connected piece one way, so that its normals leave the body. */
void soup_orient(struct soup *soup);

/* For each piece of a welded soup, whether it lies within an odd number of closed pieces, and so is
 * the wall of a hollow. `piece_of` has an entry for each facet. Release with free(). */
bool *soup_find_hollows(const struct soup *soup, const uint32_t *piece_of, const bool *closed,
                        size_t piece_count);

#endif
