/* Bounds a solid by a convex hull of walls, since planes alone may close a body, as in a gem. */
#include "host/scene/model/profile.h"
#include "host/scene/shapes/csg/tree.h"
#include "host/scene/shapes/shape.h"

#define PARALLEL 1e-9 /* a sine, or a relative error, that is rounding */

/* A closed hull is made a box at once, so it holds at most a wall a plane, and two boxes. */
struct polytope {
    size_t count;
    struct half_space walls[MODEL_MAX_CSG_PARTS + 12];
    bool closed;
    struct box box; /* if it is closed; `min` is above `max` if it is empty */
};

static const struct box no_box = {{{INFINITY, INFINITY, INFINITY}},
                                  {{-INFINITY, -INFINITY, -INFINITY}}};

static bool is_empty(const struct polytope *hull) {
    return hull->closed && hull->box.min.x > hull->box.max.x;
}

static struct box join(struct box box, vec3 center, vec3 reach) {
    return (struct box){vec_min(box.min, vec_subtract(center, reach)),
                        vec_max(box.max, vec_add(center, reach))};
}

static struct polytope hull_of_box(struct box box) {
    struct polytope hull = {.closed = true, .box = box};
    if (!is_empty(&hull)) {
        struct shape shape = {.kind = SHAPE_BOX, .box = box};
        hull.count = walls_of(&(struct placed){&shape, UNMOVED}, hull.walls);
    }
    return hull;
}

/* Whether it holds a point (`weight` 1), or goes on for ever in a direction (`weight` 0). */
static bool holds(const struct polytope *hull, vec3 point, double weight) {
    for (size_t i = 0; i < hull->count; i++) {
        const struct half_space *wall = &hull->walls[i];
        if (vec_dot(wall->normal, point) - weight * wall->offset >
            PARALLEL * (vec_length(point) + weight * fabs(wall->offset))) {
            return false;
        }
    }
    return true;
}

/* Adds the corners on the line where two walls meet. False if the hull is endless along it. */
static bool add_corners(const struct polytope *hull, size_t one, size_t other, struct box *box) {
    const struct half_space *a = &hull->walls[one];
    const struct half_space *b = &hull->walls[other];
    vec3 line = vec_cross(a->normal, b->normal);
    for (const struct half_space *c = b + 1; c < hull->walls + hull->count; c++) {
        double volume = vec_dot(line, c->normal);
        vec3 sum = vec_scale(line, c->offset);
        sum = vec_advance(sum, vec_cross(b->normal, c->normal), a->offset);
        sum = vec_advance(sum, vec_cross(c->normal, a->normal), b->offset);
        if (fabs(volume) > PARALLEL && holds(hull, vec_scale(sum, 1 / volume), 1)) {
            *box = join(*box, vec_scale(sum, 1 / volume), vec(0, 0, 0));
        }
    }
    return !holds(hull, line, 0) && !holds(hull, vec_scale(line, -1), 0);
}

/* Makes a hull the box around its corners, unless it is endless. */
static void close_hull(struct polytope *hull) {
    struct box box = no_box;
    bool has_edge = false;
    for (size_t i = 0; i < hull->count; i++) {
        for (size_t j = i + 1; j < hull->count; j++) {
            if (vec_length(vec_cross(hull->walls[i].normal, hull->walls[j].normal)) > PARALLEL) {
                has_edge = true;
                if (!add_corners(hull, i, j, &box)) {
                    return;
                }
            }
        }
    }
    if (has_edge) {
        *hull = hull_of_box(box);
    }
}

static void intersect(struct polytope *hull, const struct polytope *other) {
    if (is_empty(hull) || is_empty(other)) {
        *hull = hull_of_box(no_box);
        return;
    }
    for (size_t i = 0; i < other->count; i++) {
        hull->walls[hull->count++] = other->walls[i];
    }
    close_hull(hull);
}

static void unite(struct polytope *hull, const struct polytope *other) {
    if (hull->closed && other->closed) {
        *hull = hull_of_box((struct box){vec_min(hull->box.min, other->box.min),
                                         vec_max(hull->box.max, other->box.max)});
    } else {
        *hull = (struct polytope){0};
    }
}

/* The box around a sphere, or around the two discs at the ends of a cone or of a lathe's hull. */
static struct box box_of_round(const struct placed *part) {
    const struct shape *shape = part->shape;
    const struct transform *by = &part->transform;
    if (shape->kind == SHAPE_SPHERE) {
        return join(no_box, place(by, shape->sphere.center),
                    vec_scale(turned_reach(by, NULL), shape->sphere.radius * by->scale));
    }
    const bool is_lathe = shape->kind == SHAPE_LATHE;
    const struct cone cone = is_lathe ? lathe_hull(&shape->lathe) : shape->cone;
    const vec3 axis =
        is_lathe ? shape->lathe.axis : vec_unit(vec_subtract(cone.ends[1], cone.ends[0]));
    struct box box = no_box;
    for (size_t end = 0; end < 2; end++) {
        box = join(box, place(by, cone.ends[end]),
                   vec_scale(turned_reach(by, &axis), cone.radii[end] * by->scale));
    }
    return box;
}

/* The hull of a shape or, if `outside`, of all that is not in it. */
static struct polytope hull_of(struct placed it, bool outside) {
    const struct shape *shape = it.shape;
    struct polytope hull = {0};
    struct csg solid;
    if (shape->kind == SHAPE_INSTANCE) {
        struct transform inner = compose(&it.transform, &shape->instance.transform);
        return hull_of((struct placed){shape->instance.shape, inner}, outside);
    }
    if (as_csg(shape, &solid)) {
        hull = hull_of((struct placed){solid.shapes.items[0], it.transform}, outside);
        for (size_t i = 1; i < solid.shapes.count; i++) {
            struct polytope other = hull_of((struct placed){solid.shapes.items[i], it.transform},
                                            outside != (solid.operation == CSG_DIFFERENCE));
            ((solid.operation == CSG_UNION) != outside ? unite : intersect)(&hull, &other);
        }
    } else if (!outside && is_round(shape)) {
        hull = hull_of_box(box_of_round(&it));
    } else if (!outside) {
        hull.count = walls_of(&it, hull.walls);
        close_hull(&hull);
    } else if (shape->kind == SHAPE_PLANE) {
        hull.count = walls_of(&it, hull.walls);
        hull.walls[0] =
            (struct half_space){vec_scale(hull.walls[0].normal, -1), -hull.walls[0].offset};
    }
    return hull;
}

struct bounds bounds_as_solid(const struct item *item) {
    struct polytope hull = hull_of((struct placed){item->shape, *item->transform}, false);
    return hull.closed ? (struct bounds){hull.box.min, hull.box.max} : ENDLESS_BOUNDS;
}

struct shape_extent csg_extent(const struct shape *shape) {
    struct polytope hull = hull_of((struct placed){shape, UNMOVED}, false);
    if (!hull.closed || is_empty(&hull)) {
        return (struct shape_extent){.radius = hull.closed ? 0 : INFINITY};
    }
    struct shape_extent extent = {.center = vec_scale(vec_add(hull.box.min, hull.box.max), 0.5)};
    extent.radius = extent.reach = vec_length(vec_subtract(hull.box.max, extent.center));
    for (size_t i = 0; i < shape->csg.part_count; i++) {
        const struct placed *part = &shape->csg.parts[i].own;
        if (is_round(part->shape)) {
            struct box box = box_of_round(part);
            vec3 corner =
                vec_max(vec_subtract(box.max, extent.center), vec_subtract(extent.center, box.min));
            extent.reach = fmax(extent.reach, vec_length(corner));
        }
    }
    return extent;
}
