/* Leads a ray through a mesh's nodes to its leaves, and through each leaf to the few triangles that
 * it may hit. Nothing in the bulk has been checked, so every offset is, as it is read. */
#include "../../tracer/pulse.h"
#include "../grid.h"
#include "../projection.h"
#include "triangle.h"

typedef struct mesh_walk {
    uint32_t place;       /* see rq_mesh_node */
    uint32_t visits_left; /* to nodes: enough for all, and an end to a damaged mesh's circles */
} mesh_walk;

RQ_INLINE void note_leaf_center(const rq_tracer *work, const RQ_ROM rq_mesh *mesh,
                                const RQ_ROM rq_slab *box, rq_facet *facet) {
    rq_subtract_stored(&facet->to_leaf, &mesh->grid.center, &work->ray.origin);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        facet->to_leaf.at[axis] += rq_up(box[axis].center, work->grid->step_bits);
    }
}

/* Goes on to the next leaf whose box the ray meets, and leaves in `facet` where that is. */
static RQ_STEP bool find_leaf(rq_tracer *work, const RQ_ROM rq_mesh *mesh, mesh_walk *walk,
                              rq_facet *facet) {
    const rq_bvh_ray *grid = work->grid;
    int32_t near = rq_on_grid(grid, work->ray.near);
    int32_t far = rq_on_grid(grid, work->ray.far);
    uint32_t place = walk->place;
    while (place < mesh->size && walk->visits_left-- > 0) {
        uint_fast8_t child = place % RQ_PAGE_BYTES;
        place -= child;
        const RQ_ROM rq_mesh_node *node = rq_bulk_at(work, mesh->root + place);
        while (child < RQ_MESH_CHILDREN && node->children[child] &&
               !rq_meets_box(grid, node->boxes[child], near, far)) {
            child++;
        }
        uint16_t link = child < RQ_MESH_CHILDREN ? node->children[child] : 0;
        if (link & RQ_CHILD_IS_LEAF) {
            walk->place = place + child + 1;
            facet->at = (node->first + link) & ~(uint32_t)(sizeof(rq_mesh_row) - 1);
            note_leaf_center(work, mesh, node->boxes[child], facet);
            return facet->at < mesh->size;
        }
        place = link ? node->first + link - RQ_CHILD_IS_NODE : node->then;
        if (place == 0) {
            break;
        }
    }
    return false;
}

/* False if any of the leaf would lie outside the mesh. */
static RQ_STEP bool open_leaf(rq_tracer *work, const RQ_ROM rq_mesh *mesh, rq_facet *facet) {
    uint32_t room = mesh->size - facet->at;
    facet->at += mesh->root;
    facet->leaf = *(const RQ_ROM rq_mesh_leaf *)rq_bulk_at(work, facet->at);
    facet->leaf.shift &= 15U;
    return facet->leaf.row_count <= RQ_LEAF_ROWS &&
           facet->leaf.vertex_count <= facet->leaf.row_count &&
           facet->leaf.row_count * sizeof(rq_mesh_row) < room &&
           rq_attribute_offset(facet, RQ_VERTEX_ATTRIBUTES) <= room;
}

/* One axis of the ray's picture, in 16 bits. Its unit is four of the leaf's. */
typedef struct rough_axis {
    uint8_t world_axis;
    rq_coarse drift;  /* of the ray, on that */
    rq_coarse center; /* of the leaf */
} rough_axis;

#define ROUGH_MARGIN 5 /* more than a rough coordinate differs from the exact one */

RQ_INLINE rough_axis rough_axis_of(const rq_ray *ray, const rq_facet *facet,
                                   enum rq_picture_axis onto) {
    unsigned axis = rq_world_axis(facet->w, onto);
    int32_t center =
        rq_project_along(ray, axis, facet->to_leaf.at[axis], facet->w, facet->to_leaf.at[facet->w]);
    return (rough_axis){(uint8_t)axis, rq_coarsen(ray->direction.at[axis]),
                        (rq_coarse)rq_clamp(rq_down(center, facet->leaf.shift), RQ_LEAF_REACH)};
}

RQ_INLINE rq_coarse project_roughly(const RQ_ROM rq_mesh_row *row, rough_axis axis, unsigned w,
                                    rq_coarse pace) {
    return axis.center + rq_coarsen(rq_product(row->position[axis.world_axis], pace) -
                                    rq_product(row->position[w], axis.drift));
}

RQ_INLINE const RQ_ROM rq_mesh_row *next_row(rq_tracer *work, const RQ_ROM rq_mesh_row *row,
                                             rq_bulk_offset at) {
    return at % RQ_PAGE_BYTES == 0 ? rq_bulk_at(work, at) : row + 1;
}

/* A bit for each row whose triangle has corners on all four sides of the ray. */
static RQ_STEP unsigned sift_leaf(rq_tracer *work, const rq_facet *facet) {
    const rough_axis u_axis = rough_axis_of(&work->ray, facet, RQ_U);
    const rough_axis v_axis = rough_axis_of(&work->ray, facet, RQ_V);
    const unsigned w = facet->w;
    const rq_coarse pace = rq_coarsen(work->ray.direction.at[w]);
    unsigned left = 0, right = 0, below = 0, above = 0; /* a bit for each vertex that may be */

    const RQ_ROM rq_mesh_row *row = rq_bulk_at(work, facet->at);
    rq_bulk_offset at = facet->at;
    for (unsigned bit = 1, end = 1U << facet->leaf.vertex_count; bit != end; bit <<= 1) {
        row = next_row(work, row, at += sizeof *row);
        rq_coarse u = project_roughly(row, u_axis, w, pace);
        rq_coarse v = project_roughly(row, v_axis, w, pace);
        left |= u < ROUGH_MARGIN ? bit : 0;
        right |= u > -ROUGH_MARGIN ? bit : 0;
        below |= v < ROUGH_MARGIN ? bit : 0;
        above |= v > -ROUGH_MARGIN ? bit : 0;
    }

    unsigned around = 0;
    row = rq_bulk_at(work, facet->at);
    at = facet->at;
    for (unsigned bit = 1, end = 1U << facet->leaf.row_count; bit != end; bit <<= 1) {
        row = next_row(work, row, at += sizeof *row);
        unsigned corners = row->triangle;
        if ((corners & left) && (corners & right) && (corners & below) && (corners & above)) {
            around |= bit;
        }
    }
    return around;
}

RQ_STEP bool rq_intersect_mesh(rq_tracer *work, const RQ_ROM rq_mesh *mesh) {
    work->grid_lost = true; /* to any BVH around the mesh */
    if (!rq_find_grid_start(work, &mesh->grid)) {
        return false;
    }
    rq_find_grid_pace(work);
    mesh_walk walk = {0, mesh->size / sizeof(rq_mesh_row)};
    rq_facet facet;
    facet.w = (uint8_t)rq_main_axis(&work->ray);
    bool found = false;
    while (find_leaf(work, mesh, &walk, &facet) && open_leaf(work, mesh, &facet) && rq_tick(work)) {
        uint_fast8_t row = 0;
        for (unsigned rows = sift_leaf(work, &facet); rows != 0; rows >>= 1, row++) {
            if ((rows & 1) && rq_intersect_facet(work, mesh, &facet, row)) {
                if (rq_wants_any(work)) {
                    return true;
                }
                found = true;
            }
        }
    }
    return found;
}

bool rq_mesh_is_sound(const RQ_ROM rq_header *header, const RQ_ROM rq_mesh *mesh) {
    return mesh->size % RQ_PAGE_BYTES == 0 && rq_holds_bulk(header, mesh->root, mesh->size);
}
