/* Flat polygons, concave ones too.
 *
 * Corners are projected along the ray, which becomes the origin of a 2D picture, and the edges
 * that cross the picture's positive u axis are counted. A corner's projection depends only on it
 * and the ray, and the side test is exact, so neighbours agree on their shared edge: no ray slips
 * between them. */
#include "shapes.h"

RQ_SHORT_STEP void choose_axes(rq_workspace *work) {
    rq_coarse x = rq_coarse_abs(rq_coarsen(work->ray.direction.x));
    rq_coarse y = rq_coarse_abs(rq_coarsen(work->ray.direction.y));
    rq_coarse z = rq_coarse_abs(rq_coarsen(work->ray.direction.z));
    uint8_t w = z >= x && z >= y ? 2 : y >= x;
    work->scratch.crossing.u = w == 0;
    work->scratch.crossing.v = w == 2 ? 1 : 2;
    work->scratch.crossing.w = w;
}

RQ_SHORT_STEP int32_t project(const rq_workspace *work, rq_offset offset, uint_fast8_t axis) {
    const RQ_ROM rq_point *corner = rq_at(work, offset);
    const rq_ray *ray = &work->ray;
    uint_fast8_t w = work->scratch.crossing.w;
    rq_length across = corner->at[axis] - ray->origin.at[axis];
    rq_length along = corner->at[w] - ray->origin.at[w];
    rq_unit drift = ray->direction.at[axis];
    return rq_high(across, ray->direction.at[w]) - rq_high(along, drift);
}

/* For an edge whose ends lie on either side of the u axis: whether it crosses the positive half.
 * That is the sign of a cross product, taken exactly, and always from the lower end. */
RQ_SHORT_STEP bool passes_right(const rq_edge *edge) {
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

static RQ_STEP bool encloses(rq_workspace *work, const RQ_ROM rq_polygon *polygon) {
    rq_edge *edge = &work->scratch.crossing.edge;
    const RQ_ROM rq_offset *corner = polygon->corners + (size_t)polygon->count;
    rq_offset last = polygon->corners[0];
    bool inside = false;
    edge->v[0] = project(work, last, work->scratch.crossing.v);
    do {
        corner--;
        edge->v[1] = edge->v[0];
        edge->v[0] = project(work, *corner, work->scratch.crossing.v);
        if ((edge->v[0] ^ edge->v[1]) < 0) {
            edge->u[0] = project(work, *corner, work->scratch.crossing.u);
            edge->u[1] = project(work, last, work->scratch.crossing.u);
            inside ^= passes_right(edge);
        }
        last = *corner;
    } while (corner != polygon->corners);
    return inside;
}

/* Weighs each corner's normal by the area of the part of the triangle that lies opposite it. */
static RQ_STEP void interpolate_normal(rq_workspace *work, const RQ_ROM rq_polygon *triangle) {
    rq_vector u; /* of the three corners */
    rq_vector v;
    for (uint_fast8_t i = 0; i < 3; i++) {
        u.at[i] = project(work, triangle->corners[i], work->scratch.crossing.u);
        v.at[i] = project(work, triangle->corners[i], work->scratch.crossing.v);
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
    if (!rq_crosses(work, plane, plane->offset)) {
        return false;
    }
    choose_axes(work);
    if (!encloses(work, polygon)) {
        return false;
    }
    if (!work->shadow) {
        rq_note_hit(work, &plane->record, rq_crossing_distance(work));
        if (RQ_HAS(RQ_SMOOTH) && (plane->record.flags & RQ_CURVED)) {
            interpolate_normal(work, polygon);
        } else {
            work->normal = plane->normal;
        }
    }
    return true;
}
