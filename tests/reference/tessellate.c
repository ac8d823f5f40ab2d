#include "tests/reference/tessellate.h"

#include <stdlib.h>

#include "host/scene/model/profile.h"
#include "host/scene/model/transform.h"

enum {
    AROUND = 512, /* faces in a whole turn */
    ACROSS = 64   /* and across a patch, each way */
};

static const struct shape *keep(struct arena *arena, struct shape shape) {
    return arena_copy(arena, &shape, 1, sizeof shape);
}

/* Patterns start at a polygon's first corner, so the outline goes out from the centre and back. */
static const struct shape *cut_disc(struct arena *arena, const struct disc *disc) {
    vec3 *points = arena_allocate(arena, AROUND + 2, sizeof *points);
    points[0] = disc->center;
    for (size_t i = 0; i <= AROUND; i++) {
        vec3 spoke = vec_around(disc->normal, 2 * M_PI * (double)(i % AROUND) / AROUND);
        points[i + 1] = vec_advance(disc->center, spoke, disc->radius);
    }
    return keep(arena,
                (struct shape){.kind = SHAPE_POLYGON, .polygon = {points, NULL, AROUND + 2}});
}

/* A point of a surface, and its normal, for u and v from 0 to 1. Its outside is where u x v points.
 */
typedef vec3 surface(const void *of, double u, double v, vec3 *normal);

static const struct shape *cut_surface(struct arena *arena, surface *at, const void *of,
                                       uint32_t columns, uint32_t rows) {
    const size_t count = (size_t)(columns + 1) * (rows + 1);
    vec3 *points = arena_allocate(arena, count, sizeof *points);
    vec3 *normals = arena_allocate(arena, count, sizeof *normals);
    uint32_t(*triangles)[3] = arena_allocate(arena, 2 * count, sizeof *triangles);
    size_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t column = i % (columns + 1), row = i / (columns + 1);
        points[i] = at(of, (double)column / columns, (double)row / rows, &normals[i]);
        for (uint32_t half = 0; half < 2 && column > 0 && row > 0; half++, made++) {
            triangles[made][0] = i;
            triangles[made][1] = i - 1 - half * (columns + 1);
            triangles[made][2] = i - columns - 2 + half;
        }
    }
    return keep(arena, (struct shape){.kind = SHAPE_MESH,
                                      .mesh = {.points = points,
                                               .normals = normals,
                                               .triangles = (const uint32_t(*)[3])triangles,
                                               .point_count = count,
                                               .triangle_count = made}});
}

static vec3 on_disc(const void *of, double u, double v, vec3 *normal) {
    const struct disc *disc = of;
    *normal = disc->normal;
    return vec_advance(disc->center, vec_around(disc->normal, 2 * M_PI * v), disc->radius * u);
}

/* A mesh's patterns start at zero, so the parts are made around that, and then moved. */
static const struct shape *moved(struct arena *arena, struct shape_list parts, vec3 to) {
    struct instance instance = {
        keep(arena, (struct shape){.kind = SHAPE_GROUP, .group = {.shapes = parts}}), UNMOVED};
    instance.transform.move = to;
    return keep(arena, (struct shape){.kind = SHAPE_INSTANCE, .instance = instance});
}

static const struct shape *cut_closed_cone(struct arena *arena, const struct cone *cone) {
    const struct cone open = {{vec(0, 0, 0), vec_subtract(cone->ends[1], cone->ends[0])},
                              {cone->radii[0], cone->radii[1]},
                              false};
    const struct shape **parts = arena_allocate(arena, 3, sizeof(struct shape *));
    for (size_t end = 0; end < 2; end++) {
        const vec3 outward = vec_unit(vec_subtract(open.ends[end], open.ends[!end]));
        const struct disc cap = {open.ends[end], outward, open.radii[end]};
        parts[end] = cut_surface(arena, on_disc, &cap, 1, AROUND);
    }
    parts[2] = keep(arena, (struct shape){.kind = SHAPE_CONE, .cone = open});
    return moved(arena, (struct shape_list){parts, 3}, cone->ends[0]);
}

struct turned_arc {
    const struct arc *arc;
    vec3 axis;
};

static vec3 on_turned_arc(const void *of, double u, double v, vec3 *normal) {
    const struct turned_arc *turned = of;
    const vec3 spoke = vec_around(turned->axis, 2 * M_PI * u);
    const vec3 point = arc_point(turned->arc, v), own = arc_normal(turned->arc, v);
    *normal = vec_advance(vec_scale(spoke, own.x), turned->axis, own.y);
    return vec_advance(vec_scale(spoke, fmax(point.x, 0)), turned->axis, point.y);
}

static const struct shape *cut_lathe(struct arena *arena, const struct lathe *lathe) {
    const struct shape **parts = arena_allocate(arena, lathe->count, sizeof(struct shape *));
    for (size_t i = 0; i < lathe->count; i++) {
        const struct turned_arc turned = {&lathe->arcs[i], lathe->axis};
        const uint32_t rows = 1 + (uint32_t)(fabs(turned.arc->turn) / (2 * M_PI) * AROUND / 2);
        parts[i] = cut_surface(arena, on_turned_arc, &turned, AROUND, rows);
    }
    return moved(arena, (struct shape_list){parts, lathe->count}, lathe->origin);
}

/* The sum of the control points, weighed by Bernstein's polynomials or by their slopes. */
static vec3 weigh(const struct net *net, const double at[2], int sloped_way) {
    double weights[2][4];
    for (int way = 0; way < 2; way++) {
        const double t = at[way], s = 1 - t;
        const double values[4] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        const double slopes[4] = {-s * s, s * s - 2 * s * t, 2 * s * t - t * t, t * t};
        for (size_t i = 0; i < 4; i++) {
            weights[way][i] = way == sloped_way ? slopes[i] : values[i];
        }
    }
    vec3 sum = vec(0, 0, 0);
    for (size_t i = 0; i < 16; i++) {
        sum = vec_advance(sum, net->points[i / 4][i % 4], weights[0][i % 4] * weights[1][i / 4]);
    }
    return sum;
}

static vec3 on_patch(const void *of, double u, double v, vec3 *normal) {
    const double inset[2] = {0.5 + (u - 0.5) * 0.99999, 0.5 + (v - 0.5) * 0.99999};
    *normal = vec_unit(vec_cross(weigh(of, inset, 0), weigh(of, inset, 1)));
    return weigh(of, (double[]){u, v}, -1);
}

static const struct shape *cut_patches(struct arena *arena, struct patches patches) {
    const struct shape **parts = arena_allocate(arena, patches.count, sizeof(struct shape *));
    for (size_t i = 0; i < patches.count; i++) {
        parts[i] = cut_surface(arena, on_patch, &patches.nets[i], ACROSS, ACROSS);
    }
    return moved(arena, (struct shape_list){parts, patches.count}, vec(0, 0, 0));
}

const struct shape *tessellate(struct arena *arena, const struct shape *shape) {
    switch (shape->kind) {
    case SHAPE_DISC:
        return cut_disc(arena, &shape->disc);
    case SHAPE_CONE:
        return cut_closed_cone(arena, &shape->cone);
    case SHAPE_LATHE:
        return cut_lathe(arena, &shape->lathe);
    case SHAPE_PATCHES:
        return cut_patches(arena, shape->patches);
    default:
        abort();
    }
}
