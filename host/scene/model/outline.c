#include "host/scene/model/outline.h"

#include <stdbool.h>
#include <stdlib.h>

#include "host/base/memory.h"

/* The sum of a fan's areas, which is right for concave outlines too. Where they cancel, as in a
 * bow tie, the largest decides. */
vec3 outline_normal(const vec3 *points, size_t count) {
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

/* Only a corner that bends inward can spoil an ear. They are sorted along the outline's longest
 * axis, so that an ear is tested against just those beside it. */
struct reflex_corners {
    vec3 normal;
    size_t axis;
    vec3 *points;
    size_t count;
};

/* Positive if the path from a through b to c turns left, as seen from the normal's side. */
static double bend(vec3 a, vec3 b, vec3 c, vec3 normal) {
    return vec_dot(vec_cross(vec_subtract(b, a), vec_subtract(c, b)), normal);
}

static int compare_along(const void *first, const void *second, void *axis) {
    const double a = ((const vec3 *)first)->at[*(const size_t *)axis];
    const double b = ((const vec3 *)second)->at[*(const size_t *)axis];
    return (a > b) - (a < b);
}

static struct reflex_corners find_reflex_corners(const vec3 *points, size_t count) {
    struct reflex_corners reflex = {.normal = outline_normal(points, count)};
    vec3 min = points[0], max = points[0];
    for (size_t i = 0; i < count; i++) {
        const vec3 corner = points[(i + 1) % count];
        if (bend(points[i], corner, points[(i + 2) % count], reflex.normal) < 0) {
            *APPEND(reflex.points, reflex.count) = corner;
        }
        min = vec_min(min, corner);
        max = vec_max(max, corner);
    }
    const vec3 size = vec_subtract(max, min);
    while (size.at[reflex.axis] < vec_largest(size)) {
        reflex.axis++;
    }
    if (reflex.count > 0) {
        qsort_r(reflex.points, reflex.count, sizeof(vec3), compare_along, &reflex.axis);
    }
    return reflex;
}

/* Whether three corners in a row make a triangle that lies within the outline. */
static bool is_ear(const struct reflex_corners *reflex, vec3 a, vec3 b, vec3 c) {
    const vec3 normal = reflex->normal;
    if (bend(a, b, c, normal) < 0) {
        return false;
    }
    const double start = vec_min(a, vec_min(b, c)).at[reflex->axis];
    const double end = vec_max(a, vec_max(b, c)).at[reflex->axis];
    size_t low = 0;
    for (size_t high = reflex->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (reflex->points[middle].at[reflex->axis] < start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (size_t i = low; i < reflex->count && reflex->points[i].at[reflex->axis] <= end; i++) {
        const vec3 p = reflex->points[i];
        if (bend(a, b, p, normal) > 0 && bend(b, c, p, normal) > 0 && bend(c, a, p, normal) >= 0) {
            return false;
        }
    }
    return true;
}

/* Ear clipping. */
uint32_t *outline_triangulate(const vec3 *points, size_t count) {
    const struct reflex_corners reflex = find_reflex_corners(points, count);
    uint32_t *triangles = allocate(3 * (count - 2), sizeof *triangles);
    uint32_t *next = allocate(count, sizeof *next);
    for (size_t i = 0; i + 1 < count; i++) {
        next[i] = (uint32_t)i + 1;
    }
    bool as_fan = reflex.count == 0;
    uint32_t *ear = triangles;
    for (size_t left = count, tried = 0, first = 0; left >= 3;) {
        ear[0] = (uint32_t)first;
        ear[1] = next[first];
        ear[2] = next[ear[1]];
        as_fan = as_fan || tried++ == left; /* an outline that crosses itself may have no ear */
        if (as_fan || is_ear(&reflex, points[ear[0]], points[ear[1]], points[ear[2]])) {
            next[first] = ear[2];
            ear += 3;
            left--;
            tried = 0;
        } else {
            first = ear[1];
        }
    }
    free(next);
    free(reflex.points);
    return triangles;
}
