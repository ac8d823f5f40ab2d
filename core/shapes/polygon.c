/* Flat polygons, concave ones too.
 *
 * Corners are projected along the ray, which becomes the origin of a 2D picture, and the edges
 * that cross the picture's positive u axis are counted. A corner's projection depends only on it
 * and the ray, and the side test is exact, so neighbours agree on their shared edge: no ray slips
 * between them. */
#include "shapes.h"

/* The world's axes as the projection uses them. The ray runs most nearly along `w`. */
typedef struct view {
    uint_fast8_t u, v, w;
} view;

RQ_INLINE view view_along(const rq_direction *direction) {
    rq_unit x = rq_abs(direction->x);
    rq_unit y = rq_abs(direction->y);
    rq_unit z = rq_abs(direction->z);
    if (x >= y && x >= z) {
        return (view){1, 2, 0};
    }
    return y >= z ? (view){2, 0, 1} : (view){0, 1, 2};
}

RQ_SHORT_STEP int32_t project(const rq_ray *ray, const RQ_ROM rq_point *corner, uint_fast8_t axis,
                          uint_fast8_t w) {
    return rq_high(corner->at[axis] - ray->origin.at[axis], ray->direction.at[w]) -
           rq_high(corner->at[w] - ray->origin.at[w], ray->direction.at[axis]);
}

/* Whether a * b > c * d, exactly. */
RQ_SHORT_STEP bool product_exceeds(int32_t a, int32_t b, int32_t c, int32_t d) {
    int32_t left = rq_high(a, b);
    int32_t right = rq_high(c, d);
    return left != right ? left > right : (uint32_t)a * (uint32_t)b > (uint32_t)c * (uint32_t)d;
}

/* For an edge from a corner with v <= 0 to one with v > 0. */
RQ_INLINE bool crosses_axis(int32_t low_u, int32_t low_v, int32_t high_u, int32_t high_v) {
    if ((low_u > 0) == (high_u > 0)) {
        return low_u > 0;
    }
    return product_exceeds(low_u, high_v, high_u, low_v);
}

static RQ_STEP bool encloses(const rq_workspace *work, const RQ_ROM rq_polygon *polygon) {
    const rq_ray *ray = &work->ray;
    view axes = view_along(&ray->direction);
    const RQ_ROM rq_offset *end = polygon->corners + (size_t)polygon->count;
    const RQ_ROM rq_point *last = rq_at(work, end[-1]);
    int32_t last_v = project(ray, last, axes.v, axes.w);
    bool inside = false;
    for (const RQ_ROM rq_offset *offset = polygon->corners; offset != end; offset++) {
        const RQ_ROM rq_point *corner = rq_at(work, *offset);
        int32_t v = project(ray, corner, axes.v, axes.w);
        if ((v > 0) != (last_v > 0)) {
            int32_t u = project(ray, corner, axes.u, axes.w);
            int32_t last_u = project(ray, last, axes.u, axes.w);
            inside ^=
                v > 0 ? crosses_axis(last_u, last_v, u, v) : crosses_axis(u, v, last_u, last_v);
        }
        last = corner;
        last_v = v;
    }
    return inside;
}

/* Weighs each corner's normal by the area of the part of the triangle that lies opposite it. */
static RQ_STEP void interpolate_normal(rq_workspace *work, const RQ_ROM rq_polygon *triangle) {
    view axes = view_along(&work->ray.direction);
    rq_vector u; /* of the three corners */
    rq_vector v;
    for (uint_fast8_t i = 0; i < 3; i++) {
        u.at[i] = project(&work->ray, rq_at(work, triangle->corners[i]), axes.u, axes.w);
        v.at[i] = project(&work->ray, rq_at(work, triangle->corners[i]), axes.v, axes.w);
    }
    rq_shift_up(&u, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(&u) | 1) - 1));
    rq_shift_up(&v, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(&v) | 1) - 1));

    rq_vector *normal = &work->normal;
    *normal = (rq_vector){{0, 0, 0}};
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        const RQ_ROM rq_corner *corner = rq_at(work, triangle->corners[i]);
        int32_t area = rq_high(u.at[j], v.at[k]) / 2 - rq_high(u.at[k], v.at[j]) / 2;
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            normal->at[axis] += rq_high(area, corner->normal[axis] * INT32_C(0x10000));
        }
    }
    *work->flat = triangle->plane.normal;
    work->bent = true;
    if (rq_normalize(normal) == 0) {
        *normal = *work->flat;
    } else if (rq_dot(normal, work->flat) < 0) {
        rq_negate(normal);
    }
}

RQ_STEP bool rq_meet_polygon(rq_workspace *work, const RQ_ROM rq_polygon *polygon) {
    const RQ_ROM rq_plane *plane = &polygon->plane;
    rq_length gap;
    rq_unit slope;
    if (!rq_crosses(&work->ray, plane, plane->offset, &gap, &slope) || !encloses(work, polygon)) {
        return false;
    }
    if (!work->shadow) {
        rq_note_hit(work, &plane->record, rq_divide(gap, slope, 0));
        if (RQ_HAS(RQ_SMOOTH) && (plane->record.flags & RQ_CURVED)) {
            interpolate_normal(work, polygon);
        } else {
            work->normal = plane->normal;
        }
    }
    return true;
}
