/* Writes polygons and the triangles of meshes. Equal corners are stored once. */
#include <stdlib.h>

#include "host/scene/pack/packer.h"

/* Cutting up a concave polygon takes time by the square of its corners, or worse. */
enum {
    MAX_CONCAVE_SMOOTH_CORNERS = 1000
};

/* The sum of a fan's areas, which is right for concave outlines too. Where they cancel, as in a
 * bow tie, the largest decides. Zero if there is no area. */
vec3 polygon_normal(const vec3 *points, size_t count) {
    vec3 sum = vec(0, 0, 0);
    vec3 largest = sum;
    for (size_t i = 2; i < count; i++) {
        vec3 area =
            vec_cross(vec_subtract(points[i - 1], points[0]), vec_subtract(points[i], points[0]));
        sum = vec_add(sum, area);
        largest = vec_length(area) > vec_length(largest) ? area : largest;
    }
    return vec_unit(vec_length(sum) > 1e-9 * vec_length(largest) ? sum : largest);
}

struct writing {
    struct site *site;
    const struct item *item;
    const struct transform *space;
};

/* Normals are interpolated as they were given, so a shorter one weighs less. The weight is rounded,
 * which lets neighbours share a corner whose normal is only nearly of unit length. */
static vec3 weighted_normal(const struct polygon *triangle, size_t corner) {
    const vec3 *normals = triangle->normals;
    double longest =
        fmax(vec_length(normals[0]), fmax(vec_length(normals[1]), vec_length(normals[2])));
    double weight = longest > 0 ? round(vec_length(normals[corner]) / longest * 1024) / 1024 : 0;
    return vec_scale(vec_unit(normals[corner]), weight);
}

/* With normals, it must be a triangle. */
static void write_outline(const struct writing *to, const struct polygon *polygon) {
    struct packer *packer = to->site->packer;
    vec3 normal = turn(to->space, polygon_normal(polygon->points, polygon->count));
    if (vec_largest(normal) == 0) {
        return;
    }
    double offset = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        offset += vec_dot(normal, place(to->space, polygon->points[i])) / (double)polygon->count;
    }
    rq_record head = {RQ_POLYGON, polygon->normals ? RQ_CURVED : 0,
                      pack_material(to->site, to->item, to->space)};
    rq_polygon record = {{head, to_direction(normal), to_whole(offset)}, (uint32_t)polygon->count};
    packer->needs.features |= RQ_POLYGONS | (polygon->normals ? RQ_SMOOTH : 0);
    bytes_add(&packer->records, &record, sizeof record);

    for (size_t i = 0; i < polygon->count; i++) {
        rq_corner corner = {.point = to_point(place(to->space, polygon->points[i]))};
        if (polygon->normals) {
            to_coarse_direction(turn(to->space, weighted_normal(polygon, i)), corner.normal);
        }
        rq_offset at = bytes_share(&packer->data, &corner,
                                   polygon->normals ? sizeof corner : sizeof corner.point);
        bytes_add(&packer->records, &at, sizeof at);
    }
}

static void write_triangle(const struct writing *to, const vec3 *points, const vec3 *normals,
                           const uint32_t corners[3]) {
    vec3 own_points[3];
    vec3 own_normals[3];
    for (int i = 0; i < 3; i++) {
        own_points[i] = points[corners[i]];
        own_normals[i] = normals ? normals[corners[i]] : vec(0, 0, 0);
    }
    write_outline(to, &(struct polygon){own_points, normals ? own_normals : NULL, 3});
}

/* Positive if the path from a through b to c turns left, as seen from the normal's side. */
static double bend(vec3 a, vec3 b, vec3 c, vec3 normal) {
    return vec_dot(vec_cross(vec_subtract(b, a), vec_subtract(c, b)), normal);
}

static bool is_convex(const struct polygon *polygon, vec3 normal) {
    const vec3 *points = polygon->points;
    for (size_t i = 0, n = polygon->count; i < n; i++) {
        if (bend(points[i], points[(i + 1) % n], points[(i + 2) % n], normal) < 0) {
            return false;
        }
    }
    return true;
}

/* Whether three corners in a row make a triangle that lies within the polygon. */
static bool is_ear(const struct polygon *polygon, const uint32_t ear[3], vec3 normal) {
    vec3 a = polygon->points[ear[0]];
    vec3 b = polygon->points[ear[1]];
    vec3 c = polygon->points[ear[2]];
    bool empty = bend(a, b, c, normal) >= 0;
    for (size_t i = 0; empty && i < polygon->count; i++) {
        vec3 p = polygon->points[i];
        empty = i == ear[0] || i == ear[1] || i == ear[2] || bend(a, b, p, normal) <= 0 ||
                bend(b, c, p, normal) <= 0 || bend(c, a, p, normal) < 0;
    }
    return empty;
}

/* Normals are interpolated over triangles, so ears are cut off until none is left. A convex
 * polygon becomes a fan around its first corner. */
static void write_as_triangles(const struct writing *to, const struct polygon *polygon) {
    vec3 normal = polygon_normal(polygon->points, polygon->count);
    bool convex = is_convex(polygon, normal);
    if (!convex && polygon->count > MAX_CONCAVE_SMOOTH_CORNERS) {
        reject(to->site->packer, to->item->shape->line,
               "a concave polygon with normals may have at most %d points; split it",
               MAX_CONCAVE_SMOOTH_CORNERS);
        return;
    }
    uint32_t *next = allocate(polygon->count, sizeof *next);
    for (size_t i = 0; i + 1 < polygon->count; i++) {
        next[i] = (uint32_t)i + 1;
    }
    uint32_t first = 0;
    for (size_t left = polygon->count, tried = 0; left >= 3;) {
        uint32_t ear[3] = {first, next[first], next[next[first]]};
        /* An outline that crosses itself may have no ear. */
        if (convex || tried++ == left || is_ear(polygon, ear, normal)) {
            write_triangle(to, polygon->points, polygon->normals, ear);
            next[first] = ear[2];
            left--;
            tried = 0;
        } else {
            first = ear[1];
        }
    }
    free(next);
}

void write_polygon(struct site *site, const struct item *item, const struct transform *space) {
    const struct shape *shape = item->shape;
    struct writing to = {site, item, space};
    if (shape->kind == SHAPE_MESH) {
        write_triangle(&to, shape->mesh.points, shape->mesh.normals,
                       shape->mesh.triangles[item->triangle]);
    } else if (shape->polygon.normals) {
        write_as_triangles(&to, &shape->polygon);
    } else {
        write_outline(&to, &shape->polygon);
    }
}
