/* Flat polygons, concave ones too.
 *
 * Corners are projected along the ray, which becomes the origin of a 2D picture, and the edges
 * that cross the picture's positive u axis are counted. A corner's projection depends only on it
 * and the ray, and the side test is exact, so neighbours agree on their shared edge: no ray slips
 * between them. */
#include "plane.h"

/* The two ends of an edge, projected. */
typedef struct segment {
    int32_t u[2], v[2];
} segment;

/* The picture's u and v are the world's axes other than w, which the ray is most nearly along. */
enum picture_axis {
    U,
    V
};

RQ_SHORT_STEP int32_t project(const rq_tracer *work, rq_offset offset, unsigned w,
                              enum picture_axis onto) {
    const RQ_ROM rq_point *corner = rq_at(work, offset);
    const rq_ray *ray = &work->ray;
    unsigned axis = w <= (unsigned)onto ? (unsigned)onto + 1 : (unsigned)onto;
    rq_length along = corner->at[w] - ray->origin.at[w];
    rq_unit drift = ray->direction.at[axis];
    int32_t across = rq_high(corner->at[axis] - ray->origin.at[axis], ray->direction.at[w]);
    return across - rq_high(along, drift);
}

/* For an edge whose ends lie on either side of the u axis: whether it crosses the positive half.
 * That is the sign of a cross product, taken exactly, and always from the lower end. */
RQ_SHORT_STEP bool passes_right(const segment *edge) {
    if ((edge->u[0] ^ edge->u[1]) >= 0) {
        return edge->u[0] >= 0;
    }
    int32_t high = rq_high(edge->u[0], edge->v[1]);
    int32_t other = rq_high(edge->u[1], edge->v[0]);
    if (high != other) {
        return (high > other) == (edge->v[0] < 0);
    }
    uint32_t low = (uint32_t)edge->u[0] * (uint32_t)edge->v[1];
    uint32_t other_low = (uint32_t)edge->u[1] * (uint32_t)edge->v[0];
    return low == other_low || (low > other_low) == (edge->v[0] < 0);
}

static RQ_STEP bool encloses(const rq_tracer *work, const RQ_ROM rq_polygon *polygon) {
    segment edge;
    unsigned w = rq_main_axis(&work->ray);
    bool inside = false;
    edge.v[0] = project(work, polygon->corners[0], w, V);
    for (size_t i = (size_t)polygon->count; i-- > 0;) {
        edge.v[1] = edge.v[0];
        edge.v[0] = project(work, polygon->corners[i], w, V);
        if ((edge.v[0] ^ edge.v[1]) < 0) {
            edge.u[0] = project(work, polygon->corners[i], w, U);
            edge.u[1] =
                project(work, polygon->corners[i + 1 == (size_t)polygon->count ? 0 : i + 1], w, U);
            inside ^= passes_right(&edge);
        }
    }
    return inside;
}

/* Weighs each corner's normal by the area of the part of the triangle that lies opposite it. */
static RQ_STEP void interpolate_normal(rq_tracer *work, const RQ_ROM rq_polygon *triangle) {
    unsigned w = rq_main_axis(&work->ray);
    rq_vector u; /* of the three corners */
    rq_vector v;
    for (uint_fast8_t i = 0; i < 3; i++) {
        u.at[i] = project(work, triangle->corners[i], w, U);
        v.at[i] = project(work, triangle->corners[i], w, V);
    }
    rq_shift_up(&u, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(&u) | 1) - 1));
    rq_shift_up(&v, (uint_fast8_t)(rq_leading_zeros(rq_magnitude(&v) | 1) - 1));

    rq_vector *normal = &work->hit.normal;
    *normal = (rq_vector){{0, 0, 0}};
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        const RQ_ROM rq_corner *corner = rq_at(work, triangle->corners[i]);
        int32_t area =
            rq_halve(rq_high(u.at[j], v.at[k]), 1) - rq_halve(rq_high(u.at[k], v.at[j]), 1);
        for (uint_fast8_t axis = 0; axis < 3; axis++) {
            normal->at[axis] += rq_high(area, corner->normal[axis] * INT32_C(0x10000));
        }
    }
    *work->hit.flat = triangle->plane.normal;
    work->hit.bent = true;
    if (rq_normalize(normal) == 0) {
        *normal = *work->hit.flat;
    } else if (rq_dot(normal, work->hit.flat) < 0) {
        rq_negate(normal);
    }
}

RQ_STEP bool rq_intersect_polygon(rq_tracer *work, const RQ_ROM rq_polygon *polygon) {
    const RQ_ROM rq_plane *plane = &polygon->plane;
    rq_crossing crossing;
    if (!rq_crosses(&work->ray, plane, plane->offset, &crossing)) {
        return false;
    }
    if (!encloses(work, polygon)) {
        return false;
    }
    if (rq_wants_nearest(work)) {
        rq_note_hit(work, &plane->record, rq_crossing_distance(&crossing));
        if (RQ_HAS(RQ_SMOOTH) && (plane->record.flags & RQ_CURVED)) {
            interpolate_normal(work, polygon);
        } else {
            work->hit.normal = plane->normal;
        }
    }
    return true;
}

bool rq_polygon_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_polygon *polygon) {
    bool curved = polygon->plane.record.flags & RQ_CURVED;
    if (polygon->count < 3 || polygon->count > UINT16_MAX ||
        !rq_holds_array(header, polygon->corners, (uint16_t)polygon->count, sizeof(rq_offset))) {
        return false;
    }
    for (size_t i = 0; i < polygon->count; i++) {
        if (!rq_holds(header, polygon->corners[i], 1,
                      curved ? sizeof(rq_corner) : sizeof(rq_point))) {
            return false;
        }
    }
    return true;
}
