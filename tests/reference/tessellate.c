#include "tests/reference/tessellate.h"

#include <stdlib.h>

#include "host/scene/model/transform.h"

enum {
    AROUND = 512 /* faces in a whole turn */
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
                                      .mesh = {points, normals, (const uint32_t(*)[3])triangles,
                                               count, made}});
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

const struct shape *tessellate(struct arena *arena, const struct shape *shape) {
    switch (shape->kind) {
    case SHAPE_DISC:
        return cut_disc(arena, &shape->disc);
    case SHAPE_CONE:
        return cut_closed_cone(arena, &shape->cone);
    default:
        abort();
    }
}
