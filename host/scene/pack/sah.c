#include "host/scene/pack/sah.h"

#include <stdlib.h>
#include <string.h>

enum {
    BINS = 32,
    MAX_SPLIT_DEPTH = 48, /* below this, halves are even, so that depth stays logarithmic */
    GRID_BITS = 14,
    FINEST_STEP_BITS = 5, /* a step is never finer than what positions are rounded to */
    GRID_PADDING = 4      /* steps: covers the rounding of a ray's start, slope and pace */
};

struct bounds bounds_of(const struct entry *entries, size_t count) {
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

size_t split_by_area(const struct node *node) {
    if (node->count == 1 || node->depth >= MAX_SPLIT_DEPTH) {
        return node->count / 2;
    }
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

static struct node grow(struct entry *entries, size_t count, unsigned depth, splitter *split) {
    struct node node = {bounds_of(entries, count), entries, count, .depth = depth};
    const size_t first = split(&node);
    if (first > 0) {
        node.halves = allocate(2, sizeof *node.halves);
        node.halves[0] = grow(entries, first, depth + 1, split);
        node.halves[1] = grow(entries + first, count - first, depth + 1, split);
    }
    return node;
}

struct node build_tree(struct entry *entries, size_t count, splitter *split) {
    return grow(entries, count, 0, split);
}

void free_tree(struct node *node) {
    if (node->halves) {
        free_tree(&node->halves[0]);
        free_tree(&node->halves[1]);
        free(node->halves);
    }
}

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

size_t take_crowded_corner(const struct node *root) {
    const struct node *corner = crowded_corner(root);
    if (!corner) {
        return 0;
    }
    const size_t size = corner->count * sizeof(struct entry);
    void *taken = memcpy(allocate(1, size), corner->entries, size);
    memmove(root->entries + corner->count, root->entries,
            (size_t)(corner->entries - root->entries) * sizeof(struct entry));
    memcpy(root->entries, taken, size);
    free(taken);
    return corner->count;
}

static double distance_to(vec3 point, struct bounds bounds) {
    return vec_length(vec_subtract(point, bounds_center(bounds)));
}

bool second_is_nearer(const struct site *site, const struct node *node) {
    vec3 eye = site->in_body ? vec(0, 0, 0) : place(&site->space, site->packer->cameras->from);
    return distance_to(eye, node->halves[1].bounds) < distance_to(eye, node->halves[0].bounds);
}

uint8_t step_bits_for(double radius) {
    return (uint8_t)fmax(FINEST_STEP_BITS, ceil(log2(radius)) - GRID_BITS);
}

void to_slabs(struct bounds bounds, const rq_bvh_grid *grid, rq_slab slabs[3]) {
    for (int axis = 0; axis < 3; axis++) {
        double low = ldexp(bounds.min.at[axis] - grid->center.at[axis], -grid->record.flags);
        double high = ldexp(bounds.max.at[axis] - grid->center.at[axis], -grid->record.flags);
        double center = round((low + high) / 2);
        slabs[axis].center = (int16_t)center;
        slabs[axis].extent = (int16_t)(ceil(fmax(high - center, center - low)) + GRID_PADDING);
    }
}
