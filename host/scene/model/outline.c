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

enum {
    LEAF_CORNERS = 16
};

/* Only a corner that bends inward can spoil an ear. They lie in a k-d tree, so that an ear is
 * tested against just those beside it: each run of them is split in the middle, until it is a leaf.
 */
struct reflex_corners {
    vec3 normal;
    vec3 *points;
    struct span {
        vec3 min, max;
    } * spans; /* of each run, at the index of its middle */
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

static void grow_tree(vec3 *points, struct span *spans, size_t count) {
    if (count <= LEAF_CORNERS) {
        return;
    }
    struct span span = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        span = (struct span){vec_min(span.min, points[i]), vec_max(span.max, points[i])};
    }
    const vec3 size = vec_subtract(span.max, span.min);
    size_t axis = 0;
    while (size.at[axis] < vec_largest(size)) {
        axis++;
    }
    qsort_r(points, count, sizeof *points, compare_along, &axis);
    const size_t half = count / 2;
    spans[half] = span;
    grow_tree(points, spans, half);
    grow_tree(points + half, spans + half, count - half);
}

static struct reflex_corners find_reflex_corners(const vec3 *points, size_t count) {
    struct reflex_corners reflex = {.normal = outline_normal(points, count)};
    for (size_t i = 0; i < count; i++) {
        const vec3 corner = points[(i + 1) % count];
        if (bend(points[i], corner, points[(i + 2) % count], reflex.normal) < 0) {
            *APPEND(reflex.points, reflex.count) = corner;
        }
    }
    if (reflex.count > LEAF_CORNERS) {
        reflex.spans = allocate(reflex.count, sizeof *reflex.spans);
        grow_tree(reflex.points, reflex.spans, reflex.count);
    }
    return reflex;
}

/* Whether all of a span lies to the right of the line from a to b. */
static bool is_right_of(struct span span, vec3 a, vec3 b, vec3 normal) {
    const vec3 left = vec_cross(normal, vec_subtract(b, a));
    vec3 leftmost;
    for (size_t axis = 0; axis < 3; axis++) {
        leftmost.at[axis] = (left.at[axis] > 0 ? span.max : span.min).at[axis];
    }
    return bend(a, b, leftmost, normal) < 0;
}

/* Whether a triangle holds any corner of a run. */
static bool holds_any(const struct reflex_corners *reflex, size_t first, size_t count,
                      const vec3 triangle[3]) {
    const vec3 a = triangle[0], b = triangle[1], c = triangle[2], normal = reflex->normal;
    if (count > LEAF_CORNERS) {
        const size_t half = count / 2;
        const struct span span = reflex->spans[first + half];
        return !is_right_of(span, c, a, normal) && !is_right_of(span, a, b, normal) &&
               !is_right_of(span, b, c, normal) &&
               (holds_any(reflex, first, half, triangle) ||
                holds_any(reflex, first + half, count - half, triangle));
    }
    for (size_t i = first; i < first + count; i++) {
        const vec3 p = reflex->points[i];
        if (bend(a, b, p, normal) > 0 && bend(b, c, p, normal) > 0 && bend(c, a, p, normal) >= 0) {
            return true;
        }
    }
    return false;
}

/* Whether three corners in a row make a triangle that lies within the outline. */
static bool is_ear(const struct reflex_corners *reflex, vec3 a, vec3 b, vec3 c) {
    return bend(a, b, c, reflex->normal) >= 0 &&
           !holds_any(reflex, 0, reflex->count, (vec3[]){a, b, c});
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
    free(reflex.spans);
    return triangles;
}
