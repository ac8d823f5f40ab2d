/* Builds bounding volume hierarchies (BVH) by the surface-area heuristic: a ray that passes through
 * a box meets a box inside it about as often as the inner one's surface is a share of the outer
 * one's.
 *
 * A board reads a tree in the order in which it is written, so of two halves the one nearer to the
 * camera comes first: rays from the eye then find their hit early, and skip what lies behind it. */
#include <stdlib.h>
#include <string.h>

#include "host/scene/pack/packer.h"

enum {
    BINS = 32,
    MAX_SPLIT_DEPTH = 48, /* below this, halves are even, so that depth stays logarithmic */
    GRID_BITS = 14,
    GRID_PADDING = 4 /* steps: covers the rounding of a ray's start, slope and pace */
};

/* In instructions, roughly. */
enum {
    NODE_COST = 30,
    BALL_COST = 25,
    SHAPE_COST = 90,
    TREE_COST = 600 /* a list that costs no more than this gets no tree */
};

#define MAX_SKIP (((size_t)1 << 26) - 4)

struct entry {
    const struct item *item;
    struct bounds bounds;
};

struct node {
    struct bounds bounds;
    struct entry *entries;
    size_t count;
    struct node *halves; /* two, or NULL for a single entry */
    double cost;         /* of what a ray tests at once if this node's box lets it in */
};

static double area_of(struct bounds bounds) {
    vec3 side = vec_subtract(bounds.max, bounds.min);
    return side.x * side.y + side.y * side.z + side.z * side.x;
}

static double cost_of(const struct item *item) {
    return item->body || item->type->cheap ? BALL_COST : SHAPE_COST;
}

static struct bounds bounds_of(const struct entry *entries, size_t count) {
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < count; i++) {
        bounds = join_bounds(bounds, entries[i].bounds);
    }
    return bounds;
}

struct split {
    int axis, bin; /* entries in lower bins form the first half */
    double cost;
};

static int bin_of(const struct entry *entry, struct bounds centers, int axis) {
    double share = (bounds_center(entry->bounds).at[axis] - centers.min.at[axis]) /
                   (centers.max.at[axis] - centers.min.at[axis]);
    return share < 1 ? (int)(share * BINS) : BINS - 1;
}

static void try_axis(const struct node *node, struct bounds centers, int axis, struct split *best) {
    struct bounds bins[BINS];
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < node->count; i++) {
        const struct entry *entry = &node->entries[i];
        int bin = bin_of(entry, centers, axis);
        bins[bin] = counts[bin]++ ? join_bounds(bins[bin], entry->bounds) : entry->bounds;
    }

    double upper_costs[BINS];
    struct bounds side = NO_BOUNDS;
    size_t count = 0;
    for (int bin = BINS - 1; bin > 0; bin--) {
        if (counts[bin] > 0) {
            side = join_bounds(side, bins[bin]);
            count += counts[bin];
            upper_costs[bin] = area_of(side) * (double)count;
        }
    }
    side = bins[0];
    count = counts[0];
    for (int bin = 1; bin < BINS; bin++) {
        if (counts[bin] > 0) {
            double cost = area_of(side) * (double)count + upper_costs[bin];
            *best = cost < best->cost ? (struct split){axis, bin, cost} : *best;
            side = join_bounds(side, bins[bin]);
            count += counts[bin];
        }
    }
}

/* Puts the first half's entries first, and returns how many they are. */
static size_t partition(const struct node *node) {
    struct bounds centers = NO_BOUNDS;
    for (size_t i = 0; i < node->count; i++) {
        vec3 center = bounds_center(node->entries[i].bounds);
        centers = join_bounds(centers, (struct bounds){center, center});
    }
    struct split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        if (centers.max.at[axis] > centers.min.at[axis]) {
            try_axis(node, centers, axis, &best);
        }
    }
    if (best.bin == 0) {
        return node->count / 2;
    }
    size_t first = 0;
    for (size_t i = 0; i < node->count; i++) {
        struct entry entry = node->entries[i];
        if (bin_of(&entry, centers, best.axis) < best.bin) {
            node->entries[i] = node->entries[first];
            node->entries[first++] = entry;
        }
    }
    return first;
}

/* Whether a node's box saves more than it costs, for a ray that is already within `outer_area`. */
static bool pays(const struct node *node, double outer_area) {
    return (outer_area - area_of(node->bounds)) * node->cost > outer_area * NODE_COST;
}

static struct node build(struct entry *entries, size_t count, unsigned depth) {
    struct node node = {bounds_of(entries, count), entries, count, NULL, 0};
    if (count == 1) {
        node.cost = cost_of(entries->item);
        return node;
    }
    size_t first = depth < MAX_SPLIT_DEPTH ? partition(&node) : count / 2;
    node.halves = allocate(2, sizeof *node.halves);
    node.halves[0] = build(entries, first, depth + 1);
    node.halves[1] = build(entries + first, count - first, depth + 1);
    for (int i = 0; i < 2; i++) {
        node.cost += pays(&node.halves[i], area_of(node.bounds)) ? NODE_COST : node.halves[i].cost;
    }
    return node;
}

static void free_node(struct node *node) {
    if (node->halves) {
        free_node(&node->halves[0]);
        free_node(&node->halves[1]);
        free(node->halves);
    }
}

/* A tree's grid; without a step, there is no tree, and no boxes are written. */
struct grid {
    vec3 center;
    double step;
};

static rq_bvh_node node_record(struct bounds bounds, const struct grid *grid) {
    rq_bvh_node record = {.kind_and_skip = RQ_KIND_BVH_NODE};
    for (int axis = 0; axis < 3; axis++) {
        double low = (bounds.min.at[axis] - grid->center.at[axis]) / grid->step;
        double high = (bounds.max.at[axis] - grid->center.at[axis]) / grid->step;
        double center = round((low + high) / 2);
        record.slab[axis].center = (int16_t)center;
        record.slab[axis].extent =
            (int16_t)(ceil(fmax(high - center, center - low)) + GRID_PADDING);
    }
    return record;
}

static double distance_to(vec3 point, struct bounds bounds) {
    return vec_length(vec_subtract(point, bounds_center(bounds)));
}

static void write_node(struct site *site, const struct node *node, const struct grid *grid,
                       double outer_area) {
    struct bytes *records = &site->packer->records;
    size_t start = records->size;
    bool boxed = grid->step > 0 && pays(node, outer_area);
    if (boxed) {
        rq_bvh_node record = node_record(node->bounds, grid);
        bytes_add(records, &record, sizeof record);
        outer_area = area_of(node->bounds);
    }

    if (node->halves) {
        vec3 eye = site->in_body ? vec(0, 0, 0) : place(&site->space, site->packer->cameras->from);
        bool swap =
            distance_to(eye, node->halves[1].bounds) < distance_to(eye, node->halves[0].bounds);
        write_node(site, &node->halves[swap], grid, outer_area);
        write_node(site, &node->halves[!swap], grid, outer_area);
    } else {
        write_item(site, node->entries->item);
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
    rq_bvh tree = {.record = {.kind = RQ_KIND_BVH},
                   .center = to_point(bounds_center(root->bounds))};
    double radius = reach_of(root, from_point(tree.center)) + RQ_TOLERANCE;
    if (radius > RQ_WORLD) { /* the world's own sphere is the smaller one */
        tree.center = (rq_point){{0, 0, 0}};
        radius = RQ_WORLD;
    }
    tree.radius = to_whole(radius);
    /* A step is never finer than what positions are rounded to. */
    tree.record.flags = (uint8_t)fmax(5, ceil(log2(radius)) - GRID_BITS);
    struct grid grid = {from_point(tree.center), ldexp(1, tree.record.flags)};

    packer->needs.features |= RQ_TREES;
    uint32_t start = bytes_add(&packer->records, &tree, sizeof tree);
    site->tree = start + 1;
    write_node(site, root, &grid, 24 * radius * radius);
    site->tree = 0;
    ((rq_bvh *)bytes_at(&packer->records, start))->skip = (uint32_t)packer->records.size;
    note_jump(packer, start + offsetof(rq_bvh, skip));
}

/* A small corner of the tree that holds much of it, such as a model on a wide floor: on the whole
 * tree's grid its boxes would be coarse. */
static const struct node *crowded_corner(const struct node *root) {
    const struct node *node = root;
    while (node->halves && 4 * node->count >= root->count) {
        if (8 * bounds_radius(node->bounds) < bounds_radius(root->bounds)) {
            return node;
        }
        node = &node->halves[node->halves[1].count > node->halves[0].count];
    }
    return NULL;
}

static void write_entries(struct site *site, struct entry *entries, size_t count, unsigned rounds) {
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        cost += cost_of(entries[i].item);
    }
    struct node root = build(entries, count, 0);
    const struct node *corner = rounds > 0 && cost > TREE_COST ? crowded_corner(&root) : NULL;
    if (corner) {
        size_t before = (size_t)(corner->entries - entries);
        write_entries(site, corner->entries, corner->count, rounds - 1);
        memmove(corner->entries, corner->entries + corner->count,
                (count - before - corner->count) * sizeof *entries);
        write_entries(site, entries, count - corner->count, rounds - 1);
    } else if (cost > TREE_COST) {
        write_tree(site, &root);
    } else {
        write_node(site, &root, &(struct grid){.step = 0}, 0);
    }
    free_node(&root);
}

static bool is_facet(const struct item *item) {
    return !item->body && item->type->facet;
}

void write_items(struct site *site, const struct items *items) {
    struct entry *entries = allocate(items->count, sizeof *entries);
    const struct item *speck = NULL;
    size_t facet_count = 0;
    size_t speck_count = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct item *item = &items->at[i];
        entries[i] = (struct entry){item, item_bounds(item, &site->space)};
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
        write_entries(site, entries, items->count, 3);
    }
    free(entries);
}
