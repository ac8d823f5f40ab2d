/* The ray's picture is that of projection.h, in a unit that is four of the leaf's. */
#include "sieve.h"

#include "../projection.h"

#define ROUGH_MARGIN 5 /* more than a rough coordinate differs from the exact one */

/* One axis of that picture. */
typedef struct rough_axis {
    unsigned across, along; /* the world's axes: its own, and the ray's main one */
    rq_coarse pace, drift;  /* of the ray, on the second and on the first */
    rq_coarse center;
} rough_axis;

RQ_INLINE rough_axis rough_axis_of(const rq_ray *ray, const rq_facet *facet,
                                   enum rq_picture_axis onto) {
    unsigned across = rq_world_axis(facet->w, onto);
    return (rough_axis){across, facet->w, rq_coarsen(ray->direction.at[facet->w]),
                        rq_coarsen(ray->direction.at[across]), facet->center[onto]};
}

RQ_INLINE rq_coarse project_vertex(const RQ_ROM rq_mesh_row *row, const rough_axis *axis) {
    return axis->center + rq_coarsen(rq_product(row->position[axis->across], axis->pace) -
                                     rq_product(row->position[axis->along], axis->drift));
}

/* One that is clamped has all the vertices on its side. */
RQ_INLINE void project_center(const rq_ray *ray, rq_facet *facet, enum rq_picture_axis onto) {
    unsigned across = rq_world_axis(facet->w, onto);
    int32_t center = rq_project_along(ray, across, facet->to_leaf.at[across], facet->w,
                                      facet->to_leaf.at[facet->w]);
    facet->center[onto] = (int16_t)rq_clamp(rq_down(center, facet->leaf.shift), RQ_LEAF_REACH);
}

/* Rows are read from the last to the first, so that bits can be shifted in from below. */
RQ_INLINE const RQ_ROM rq_mesh_row *row_before(rq_tracer *work, const rq_facet *facet,
                                               const RQ_ROM rq_mesh_row *row, uint_fast8_t index) {
    bool turns_page = RQ_HAS(RQ_PAGING) && rq_row_offset(facet, index) % RQ_PAGE_BYTES == 0;
    return turns_page ? rq_row_at(work, facet, (uint_fast8_t)(index - 1)) : row - 1;
}

/* A bit for each vertex that may lie below 0 on the axis and, 16 higher, for each that may lie
 * above. */
static RQ_STEP uint32_t sides_of_vertices(rq_tracer *work, const rq_facet *facet,
                                          enum rq_picture_axis onto) {
    const rough_axis axis = rough_axis_of(&work->ray, facet, onto);
    uint_fast8_t index = (uint_fast8_t)(facet->leaf.vertex_count - 1);
    const RQ_ROM rq_mesh_row *row = rq_row_at(work, facet, index);
    for (uint32_t sides = 0;; sides <<= 1, row = row_before(work, facet, row, index--)) {
        rq_coarse place = project_vertex(row, &axis);
        if (place < ROUGH_MARGIN) {
            sides += 1;
        }
        if (place > -ROUGH_MARGIN) {
            sides += UINT32_C(0x10000);
        }
        if (index == 0) {
            return sides;
        }
    }
}

RQ_INLINE bool straddles(unsigned corners, uint32_t sides) {
    return (corners & (uint16_t)sides) && (corners & (uint16_t)(sides >> 16));
}

RQ_STEP void rq_sift_leaf(rq_tracer *work, rq_facet *facet) {
    project_center(&work->ray, facet, RQ_U);
    project_center(&work->ray, facet, RQ_V);
    const uint32_t u_sides = sides_of_vertices(work, facet, RQ_U);
    const uint32_t v_sides = sides_of_vertices(work, facet, RQ_V);
    uint_fast8_t index = (uint_fast8_t)(facet->leaf.row_count - 1);
    const RQ_ROM rq_mesh_row *row = rq_row_at(work, facet, index);
    for (unsigned around = 0;; around <<= 1, row = row_before(work, facet, row, index--)) {
        if (straddles(row->triangle, u_sides) && straddles(row->triangle, v_sides)) {
            around++;
        }
        if (index == 0) {
            facet->waiting = (uint16_t)around;
            return;
        }
    }
}

RQ_STEP void rq_project_roughly(rq_tracer *work, rq_facet *facet) {
    const rough_axis u_axis = rough_axis_of(&work->ray, facet, RQ_U);
    const rough_axis v_axis = rough_axis_of(&work->ray, facet, RQ_V);
    for (uint_fast8_t corner = 0; corner < 3; corner++) {
        const RQ_ROM rq_mesh_row *row = rq_row_at(work, facet, facet->rows[corner]);
        facet->u.at[corner] = project_vertex(row, &u_axis);
        facet->v.at[corner] = project_vertex(row, &v_axis);
    }
}

/* The ray is inside if it passes all three edges on one side. Moving both ends of an edge by the
 * margin changes their cross product by no more than `doubt`. */
RQ_STEP enum rq_guess rq_guess_side(const rq_facet *facet) {
    const rq_vector *u = &facet->u, *v = &facet->v;
    int32_t doubt =
        2 * ROUGH_MARGIN * (int32_t)(rq_magnitude(u) + rq_magnitude(v) + 2 + ROUGH_MARGIN);
    int32_t least = INT32_MAX, most = -INT32_MAX;
    for (uint_fast8_t i = 0, j = 2; i < 3; j = i++) {
        int32_t cross = rq_product((rq_coarse)u->at[i], (rq_coarse)v->at[j]) -
                        rq_product((rq_coarse)u->at[j], (rq_coarse)v->at[i]);
        least = rq_min(least, cross);
        most = rq_max(most, cross);
    }
    if (least > doubt || most < -doubt) {
        return RQ_INSIDE;
    }
    return least < -doubt && most > doubt ? RQ_OUTSIDE : RQ_NEAR_AN_EDGE;
}
