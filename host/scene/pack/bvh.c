/* Writes a list of items, with bounding volume hierarchies (BVH) among its records. */
#include <stdlib.h>
#include <sys/param.h>

#include "host/scene/pack/mesh.h"
#include "host/scene/pack/sah.h"

/* In instructions, roughly. */
enum {
    NODE_COST = 30,
    BALL_COST = 25,
    SHAPE_COST = 90,
    MESH_COST = 250,
    TREE_COST = 600 /* a list that costs no more than this gets no tree */
};

#define MAX_SKIP (((size_t)1 << 26) - 4)

static double cost_of(const struct entry *entry) {
    const struct item *item = entry->item;
    return entry->triangles ? MESH_COST : item->body || item->type->cheap ? BALL_COST : SHAPE_COST;
}

/* Whether a node's box saves more than it costs, for a ray that is already within `outer_area`. */
static bool pays(const struct node *node, double outer_area) {
    return (outer_area - area_of(node->bounds)) * node->cost > outer_area * NODE_COST;
}

static void price(struct node *node) {
    if (!node->halves) {
        node->cost = cost_of(node->entries);
        return;
    }
    for (struct node *half = node->halves; half < node->halves + 2; half++) {
        price(half);
        node->cost += pays(half, area_of(node->bounds)) ? NODE_COST : half->cost;
    }
}

static void write_entry(struct site *site, const struct entry *entry) {
    if (entry->triangles) {
        write_mesh(site, entry->item, entry->triangles);
    } else {
        write_item(site, entry->item);
    }
}

/* Without a grid, no boxes are written. */
static void write_node(struct site *site, const struct node *node, const rq_bvh_grid *grid,
                       double outer_area) {
    struct bytes *records = &site->packer->records;
    size_t start = records->size;
    bool boxed = grid && pays(node, outer_area);
    if (boxed) {
        rq_bvh_node record = {.kind_and_skip = RQ_KIND_BVH_NODE};
        to_slabs(node->bounds, grid, record.slab);
        bytes_add(records, &record, sizeof record);
        outer_area = area_of(node->bounds);
    }

    if (node->halves) {
        bool swap = second_is_nearer(site, node);
        write_node(site, &node->halves[swap], grid, outer_area);
        write_node(site, &node->halves[!swap], grid, outer_area);
    } else {
        write_entry(site, node->entries);
        if (!site->in_body && !site->tree) {
            *APPEND(site->packer->listed, site->packer->listed_count) =
                (struct listed_item){node->entries->item, (uint32_t)start, (uint32_t)records->size};
        }
    }

    if (boxed) {
        /* A box around more than can be skipped skips just itself. */
        size_t skip =
            records->size - start <= MAX_SKIP ? records->size - start : sizeof(rq_bvh_node);
        ((rq_bvh_node *)bytes_at(records, start))->kind_and_skip |= (uint32_t)(skip / 4) << 8;
    }
}

static double reach_of(const struct node *root, vec3 center) {
    double reach = 0;
    for (size_t i = 0; i < root->count; i++) {
        const struct bounds *bounds = &root->entries[i].bounds;
        reach = fmax(reach, vec_length(vec_max(vec_subtract(bounds->max, center),
                                               vec_subtract(center, bounds->min))));
    }
    return reach;
}

static void write_tree(struct site *site, const struct node *root) {
    struct packer *packer = site->packer;
    rq_bvh tree = {.grid.center = to_point(bounds_center(root->bounds))};
    double radius = reach_of(root, from_point(tree.grid.center)) + RQ_TOLERANCE;
    if (radius > RQ_WORLD) { /* the world's own sphere is the smaller one */
        tree.grid.center = (rq_point){{0, 0, 0}};
        radius = RQ_WORLD;
    }
    tree.grid.radius = to_whole(radius);
    tree.grid.record = (rq_record){.kind = RQ_KIND_BVH, .flags = step_bits_for(radius)};

    packer->needs.features |= RQ_TREES;
    uint32_t start = bytes_add(&packer->records, &tree, sizeof tree);
    site->tree = start + 1;
    write_node(site, root, &tree.grid, 24 * radius * radius);
    site->tree = 0;
    ((rq_bvh *)bytes_at(&packer->records, start))->skip = (uint32_t)packer->records.size;
    note_jump(packer, start + offsetof(rq_bvh, skip));
}

static void write_entries(struct site *site, struct entry *entries, size_t count, unsigned rounds) {
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        cost += cost_of(&entries[i]);
    }
    struct node root = build_tree(entries, count, split_by_area);
    price(&root);
    const size_t crowded = rounds > 0 && cost > TREE_COST ? take_crowded_corner(&root) : 0;
    if (crowded > 0) {
        write_entries(site, entries, crowded, rounds - 1);
        write_entries(site, entries + crowded, count - crowded, rounds - 1);
    } else if (cost > TREE_COST) {
        write_tree(site, &root);
    } else {
        write_node(site, &root, NULL, 0);
    }
    free_tree(&root);
}

static bool is_facet(const struct item *item) {
    return !item->body && item->type->facet;
}

/* Makes one entry of the triangles of each compact mesh, and returns how many are left. */
static size_t join_triangles(struct entry *entries, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count;) {
        const size_t run = count_mesh_triangles(entries[i].item, count - i);
        if (run > 0 && is_compact(entries[i].item, run)) {
            entries[kept++] = (struct entry){entries[i].item, run, bounds_of(&entries[i], run)};
            i += run;
        } else {
            for (const size_t end = i + MAX(run, 1); i < end; i++) {
                entries[kept++] = entries[i];
            }
        }
    }
    return kept;
}

void write_items(struct site *site, const struct items *items) {
    struct entry *entries = allocate(items->count, sizeof *entries);
    const struct item *speck = NULL;
    size_t facet_count = 0;
    size_t speck_count = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];
        entries[i] = (struct entry){.item = item, .bounds = item_bounds(item, &site->space)};
        double size = bounds_radius(entries[i].bounds);
        facet_count += is_facet(item) && size > 0;
        if (is_facet(item) && size > 0 && size < SMALLEST_SIZE) {
            speck = item;
            speck_count++;
        }
    }
    /* Any mesh may have a few slivers. */
    if (speck && 2 * speck_count >= facet_count) {
        reject_as_too_small(site, speck);
    } else if (items->count > 0) {
        const bool loose = site->packer->thrift.plainness == LOOSE_TRIANGLES;
        write_entries(site, entries, loose ? items->count : join_triangles(entries, items->count),
                      CROWDED_CORNERS);
    }
    free(entries);
}
