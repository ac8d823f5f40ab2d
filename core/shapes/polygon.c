/* Flat polygons, concave ones too. */
#include "plane.h"
#include "projection.h"

RQ_SHORT_STEP int32_t project(const rq_tracer *work, rq_offset offset, unsigned w,
                              enum rq_picture_axis onto) {
    const RQ_ROM rq_point *corner = rq_at(work, offset);
    const rq_ray *ray = &work->ray;
    unsigned axis = rq_world_axis(w, onto);
    return rq_project_along(ray, axis, corner->at[axis] - ray->origin.at[axis], w,
                            corner->at[w] - ray->origin.at[w]);
}

/* Over one edge, v changes by at most a quarter of the edge's length. So far from the u axis,
 * several corners in a row must lie on the same side of it. The walk goes on at the last of them,
 * so that it sees both ends of any edge that crosses. */
RQ_SHORT_STEP const RQ_ROM rq_offset *leap(const RQ_ROM rq_polygon *polygon,
                                           const RQ_ROM rq_offset *corner, int32_t v) {
    size_t safe =
        (size_t)(rq_unsigned_product((uint16_t)((uint32_t)rq_abs(v) >> 13), polygon->per_edge) >>
                 16);
    safe -= safe > 0;
    return safe < (size_t)(corner - polygon->corners) ? corner - safe : polygon->corners;
}

RQ_INLINE rq_offset corner_after(const RQ_ROM rq_polygon *polygon, const RQ_ROM rq_offset *corner) {
    return corner + 1 == polygon->corners + polygon->count ? polygon->corners[0] : corner[1];
}

static RQ_STEP bool encloses(rq_tracer *work, const RQ_ROM rq_polygon *polygon) {
    rq_segment own;
    rq_segment *edge = RQ_EDGE_ON_FLAKE ? work->edge : &own;
    unsigned w = rq_main_axis(&work->ray);
    bool inside = false;
    const RQ_ROM rq_offset *corner = polygon->corners + polygon->count;
    edge->v[0] = project(work, polygon->corners[0], w, RQ_V);
    while (corner > polygon->corners) {
        edge->v[1] = edge->v[0];
        edge->v[0] = project(work, *--corner, w, RQ_V);
        if ((edge->v[0] ^ edge->v[1]) < 0) {
            edge->u[0] = project(work, *corner, w, RQ_U);
            edge->u[1] = project(work, corner_after(polygon, corner), w, RQ_U);
            inside ^= rq_passes_right(edge);
        } else if (polygon->per_edge) {
            corner = leap(polygon, corner, edge->v[0]);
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
        u.at[i] = project(work, triangle->corners[i], w, RQ_U);
        v.at[i] = project(work, triangle->corners[i], w, RQ_V);
    }
    rq_magnify(&u);
    rq_magnify(&v);

    rq_vector *normal = &work->hit.normal;
    *normal = (rq_vector){{0, 0, 0}};
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        const RQ_ROM rq_corner *corner = rq_at(work, triangle->corners[i]);
        int32_t area = rq_area_opposite(&u, &v, j, k);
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
    if (polygon->count < 3 ||
        !rq_holds_array(header, polygon->corners, polygon->count, sizeof(rq_offset))) {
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
