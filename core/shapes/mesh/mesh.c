/* Leads a ray through a mesh's nodes to its leaves, and through each leaf to the few triangles that
 * it may hit. Nothing in the bulk has been checked, so every offset is, as it is read. */
#include "../../tracer/pulse.h"
#include "../grid.h"
#include "sieve.h"
#include "triangle.h"

typedef struct mesh_walk {
    uint32_t place;       /* see rq_mesh_node */
    uint32_t visits_left; /* to nodes: enough for all, and an end to a damaged mesh's circles */
} mesh_walk;

RQ_INLINE const RQ_ROM rq_mesh *mesh_in_hand(const rq_tracer *work) {
    return rq_after(work->record, 0);
}

RQ_INLINE void note_leaf_center(const rq_tracer *work, const RQ_ROM rq_mesh *mesh,
                                const RQ_ROM rq_slab *box, rq_facet *facet) {
    rq_subtract_stored(&facet->to_leaf, &mesh->grid.center, &work->ray.origin);
    for (uint_fast8_t axis = 0; axis < 3; axis++) {
        facet->to_leaf.at[axis] += rq_up(box[axis].center, work->grid->step_bits);
    }
}

/* Goes on to the next leaf whose box the ray meets, and leaves in `facet` where that is. */
static RQ_STEP bool find_leaf(rq_tracer *work, mesh_walk *walk, rq_facet *facet) {
    const RQ_ROM rq_mesh *mesh = mesh_in_hand(work);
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
static RQ_STEP bool open_leaf(rq_tracer *work, rq_facet *facet) {
    const RQ_ROM rq_mesh *mesh = mesh_in_hand(work);
    uint32_t room = mesh->size - facet->at;
    facet->at += mesh->root;
    facet->leaf = *(const RQ_ROM rq_mesh_leaf *)rq_bulk_at(work, facet->at);
    facet->leaf.shift &= 15U;
    return facet->leaf.row_count <= RQ_LEAF_ROWS &&
           facet->leaf.vertex_count - 1U < facet->leaf.row_count &&
           facet->leaf.row_count * sizeof(rq_mesh_row) < room &&
           rq_attribute_offset(facet, RQ_VERTEX_ATTRIBUTES) <= room;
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
    while (find_leaf(work, &walk, &facet) && open_leaf(work, &facet) && rq_tick(work)) {
        rq_sift_leaf(work, &facet);
        for (facet.row = 0; facet.waiting != 0; facet.waiting >>= 1, facet.row++) {
            if ((facet.waiting & 1) && rq_intersect_facet(work, &facet)) {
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
