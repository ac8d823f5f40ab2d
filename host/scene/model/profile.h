/* The profiles of lathes: chains of arcs. */
#ifndef HOST_SCENE_MODEL_PROFILE_H
#define HOST_SCENE_MODEL_PROFILE_H

#include "host/scene/confine/arena.h"
#include "host/scene/model/shapes.h"

/* Fills in a lathe's arcs, and whether it is closed. They go through points (radius, height, 0),
 * and are none if those are all the same. A smooth profile has a corner where a point is repeated.
 */
void profile_through(struct lathe *lathe, struct arena *arena, const vec3 *points, size_t count,
                     bool smooth);

/* The same for a whole circle, from the side that faces the axis. */
void profile_of_circle(struct lathe *lathe, struct arena *arena, vec3 center, double radius);

/* `share` runs from 0 at its start to 1 at its end. */
vec3 arc_point(const struct arc *arc, double share);
vec3 arc_normal(const struct arc *arc, double share);

struct box arc_box(const struct arc *arc);
struct box profile_box(const struct lathe *lathe);

/* The closed cylinder around a lathe. */
struct cone lathe_hull(const struct lathe *lathe);

/* Whether a point is within a lathe's body. */
bool lathe_holds(const struct lathe *lathe, vec3 point);

#endif
