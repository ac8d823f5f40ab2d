/* The outline of a polygon: at least three points, nearly in a plane, convex or not. */
#ifndef HOST_SCENE_MODEL_OUTLINE_H
#define HOST_SCENE_MODEL_OUTLINE_H

#include <stddef.h>
#include <stdint.h>

#include "host/scene/model/vector.h"

/* Of length 1, or zero if there is no area. */
vec3 outline_normal(const vec3 *points, size_t count);

/* Three indices for each of `count - 2` triangles, wound like the outline. A convex one becomes a
 * fan around its first point. Release with free(). */
uint32_t *outline_triangulate(const vec3 *points, size_t count);

#endif
