/* The exact test of one triangle. It is a polygon's, but for the plane, which is not stored. */
#include "triangle.h"

#include "../projection.h"
#include "paint.h"
#include "sieve.h"
#include "smooth.h"

/* False if a damaged row names fewer than three vertices. */
static RQ_STEP bool find_corners(rq_tracer *work, rq_facet *facet) {
    unsigned triangle = rq_row_at(work, facet, facet->row)->triangle;
    unsigned bits = triangle & ((1U << facet->leaf.vertex_count) - 1);
    uint8_t row = 0;
    for (uint_fast8_t corner = 0; corner < 3; corner++, row++, bits >>= 1) {
        if (bits == 0) {
            return false;
        }
        for (; !(bits & 1); bits >>= 1) {
            row++;
        }
        facet->rows[(triangle & RQ_CLOCKWISE) ? 2 - corner : corner] = row;
    }
    return true;
}

/* From the ray's origin. */
RQ_INLINE rq_length way_to_vertex(const rq_facet *facet, const RQ_ROM rq_mesh_row *row,
                                  unsigned axis) {
    return facet->to_leaf.at[axis] + rq_up(row->position[axis], facet->leaf.shift);
}

static RQ_STEP void project_facet(rq_tracer *work, rq_facet *facet) {
    const unsigned w = facet->w;
    const unsigned u = rq_world_axis(w, RQ_U);
    const unsigned v = rq_world_axis(w, RQ_V);
    for (uint_fast8_t corner = 0; corner < 3; corner++) {
        const RQ_ROM rq_mesh_row *vertex = rq_row_at(work, facet, facet->rows[corner]);
        rq_length along = way_to_vertex(facet, vertex, w);
        facet->u.at[corner] =
            rq_project_along(&work->ray, u, way_to_vertex(facet, vertex, u), w, along);
        facet->v.at[corner] =
            rq_project_along(&work->ray, v, way_to_vertex(facet, vertex, v), w, along);
    }
}

static RQ_STEP bool facet_encloses(const rq_facet *facet) {
    bool inside = false;
    for (uint_fast8_t i = 0, j = 2; i < 3; j = i++) {
        if ((facet->v.at[i] ^ facet->v.at[j]) < 0) {
            rq_segment edge = {{facet->u.at[i], facet->u.at[j]}, {facet->v.at[i], facet->v.at[j]}};
            inside ^= rq_passes_right(&edge);
        }
    }
    return inside;
}

/* A texture may repeat many times over a facet, so its place takes the exact projection too. */
RQ_INLINE bool passes_within(rq_tracer *work, rq_facet *facet) {
    rq_project_roughly(work, facet);
    enum rq_guess guess = rq_guess_side(facet);
    bool textured = RQ_HAS(RQ_MIPMAPS) && rq_has_attribute(facet, RQ_VERTEX_UV);
    if (guess == RQ_OUTSIDE || (guess == RQ_INSIDE && !textured)) {
        return guess == RQ_INSIDE;
    }
    project_facet(work, facet);
    return facet_encloses(facet);
}

/* Leaves the edges' cross product in `flat`, and the way to a corner in `to_corner`. */
static RQ_STEP void span_facet(rq_tracer *work, rq_facet *facet, rq_vector *to_corner) {
    const RQ_ROM rq_mesh_row *first = rq_row_at(work, facet, facet->rows[0]);
    const RQ_ROM int16_t *a = first->position;
    const RQ_ROM int16_t *b = rq_row_at(work, facet, facet->rows[1])->position;
    const RQ_ROM int16_t *c = rq_row_at(work, facet, facet->rows[2])->position;
    for (uint_fast8_t i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        facet->flat.at[i] = rq_product((int16_t)(b[j] - a[j]), (int16_t)(c[k] - a[k])) -
                            rq_product((int16_t)(b[k] - a[k]), (int16_t)(c[j] - a[j]));
        to_corner->at[i] = way_to_vertex(facet, first, i);
    }
}

static RQ_STEP bool crosses_facet(rq_tracer *work, rq_facet *facet) {
    rq_vector to_corner;
    span_facet(work, facet, &to_corner);
    int32_t area = rq_normalize(&facet->flat);
    if (area == 0) {
        return false;
    }
    if (RQ_HAS(RQ_MIPMAPS)) {
        *facet->area = area;
    }
    rq_length gap = rq_dot(&facet->flat, &to_corner);
    return !rq_starts_on_plane(&work->ray, gap) &&
           rq_closes_gap(&work->ray, gap, rq_dot(&facet->flat, &work->ray.direction),
                         &facet->crossing);
}

/* NULL for a plain one. */
RQ_INLINE const RQ_ROM rq_mesh_paint *facet_paint(const rq_tracer *work, const rq_facet *facet) {
    const RQ_ROM rq_material *materials = rq_at(work, work->header->materials);
    return RQ_HAS(RQ_MESH_PAINTS) && facet->leaf.material < work->header->material_count
               ? rq_mesh_paint_of(work, materials + facet->leaf.material)
               : (const RQ_ROM void *)0;
}

RQ_INLINE bool is_smooth_facet(const rq_facet *facet) {
    return RQ_HAS(RQ_SMOOTH) && rq_has_attribute(facet, RQ_VERTEX_NORMAL);
}

RQ_INLINE void note_facet(rq_tracer *work, const rq_facet *facet,
                          const RQ_ROM rq_mesh_paint *paint) {
    rq_note_hit(work, work->record, rq_crossing_distance(&facet->crossing));
    if (rq_is_material(work->header, facet->leaf.material)) {
        work->hit.material = facet->leaf.material;
    }
    work->hit.normal = facet->flat;
    if (is_smooth_facet(facet)) {
        rq_bend_normal(work, facet);
    }
    if (RQ_HAS(RQ_MESH_PAINTS) && paint) {
        rq_note_paint(work, facet, paint);
    }
}

bool rq_intersect_facet(rq_tracer *work, rq_facet *facet) {
    if (!find_corners(work, facet) || !passes_within(work, facet) || !crosses_facet(work, facet)) {
        return false;
    }
    const RQ_ROM rq_mesh_paint *paint = facet_paint(work, facet);
    bool has_holes =
        RQ_HAS(RQ_MIPMAPS) && paint && paint->cut_out && rq_has_attribute(facet, RQ_VERTEX_UV);
    bool bends =
        is_smooth_facet(facet) && (rq_wants_nearest(work) || rq_is_close_shadow(work, facet));
    if (has_holes || bends || (paint && rq_wants_nearest(work))) {
        rq_weigh_corners(facet);
    }
    if (has_holes && rq_is_cut_out(work, facet, paint)) {
        return false;
    }
    if (rq_wants_any(work)) {
        return !(bends && rq_is_false_shadow(work, facet));
    }
    note_facet(work, facet, paint);
    return true;
}
