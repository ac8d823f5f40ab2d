/* A binary tree is built down to leaves of a few triangles, and then gathered into wide nodes. */
#include "host/scene/pack/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "host/scene/pack/mesh_snap.h"

enum {
    FEWEST_TRIANGLES = 64, /* of a compact mesh without attributes */
    LEAF_TRIANGLES = 8,    /* more would save bytes, and cost time */
    MIXED_TRIANGLES = 48   /* so few are parted by material before they are by place */
};

static bool is_triangle(const struct item *item) {
    return !item->body && item->shape->kind == SHAPE_MESH;
}

size_t count_mesh_triangles(const struct item *items, size_t count) {
    size_t run = 0;
    while (run < count && is_triangle(&items[run]) && items[run].transform == items->transform &&
           items[run].shape->line == items->shape->line) {
        run++;
    }
    return run;
}

bool is_compact(const struct item *triangles, size_t count) {
    bool compact = count >= FEWEST_TRIANGLES;
    for (size_t i = 0; i < count && !compact; i++) {
        compact = attributes_of(&triangles[i]) != 0;
    }
    return compact;
}

/* Returns how many have the first one's shape, and so its material. */
static size_t split_by_shape(const struct node *node) {
    size_t first = 0;
    for (size_t i = 0; i < node->count; i++) {
        const struct entry entry = node->entries[i];
        if (entry.item->shape == node->entries->item->shape) {
            node->entries[i] = node->entries[first];
            node->entries[first++] = entry;
        }
    }
    return first;
}

static size_t split_triangles(const struct node *node) {
    struct leaf leaf;
    if (node->count <= LEAF_TRIANGLES && gather_leaf(&leaf, node->entries, node->count)) {
        return 0;
    }
    const size_t alike = node->count <= MIXED_TRIANGLES ? split_by_shape(node) : node->count;
    return alike < node->count ? alike : split_by_area(node);
}

static void list_leaves(struct mesh_tree *tree, const struct node *node) {
    if (node->halves) {
        list_leaves(tree, &node->halves[0]);
        list_leaves(tree, &node->halves[1]);
    } else {
        gather_leaf(APPEND(tree->leaves, tree->leaf_count), node->entries, node->count);
    }
}

struct forest {
    struct mesh_tree *trees;
    size_t count;
};

static void plant(struct forest *forest, struct entry *entries, size_t count, unsigned rounds) {
    struct node root = build_tree(entries, count, split_triangles);
    const size_t crowded = rounds > 0 ? take_crowded_corner(&root) : 0;
    if (crowded > 0) {
        free_tree(&root);
        plant(forest, entries, crowded, rounds - 1);
        plant(forest, entries + crowded, count - crowded, rounds - 1);
        return;
    }
    struct mesh_tree *tree = APPEND(forest->trees, forest->count);
    tree->root = root;
    list_leaves(tree, &root);
}

/* The children of a wide node. */
struct fan {
    struct child {
        struct bounds bounds;
        const struct leaf *leaf;
        struct fan *node; /* if it is no leaf; on the heap */
    } at[RQ_MESH_CHILDREN];
    size_t count;
};

static struct bounds fan_bounds(const struct fan *fan) {
    struct bounds bounds = NO_BOUNDS;
    for (size_t i = 0; i < fan->count; i++) {
        bounds = join_bounds(bounds, fan->at[i].bounds);
    }
    return bounds;
}

static void close_fan(struct fan *fan) {
    struct fan *node = memcpy(allocate(1, sizeof *fan), fan, sizeof *fan);
    *fan = (struct fan){{{.bounds = fan_bounds(node), .node = node}}, 1};
}

/* From the leaves up, children stay together until they are too many. So nodes are nearly full. */
static struct fan gather(const struct site *site, const struct node *node,
                         const struct leaf **next_leaf) {
    if (!node->halves) {
        const struct leaf *leaf = (*next_leaf)++;
        return (struct fan){{{.bounds = leaf->bounds, .leaf = leaf}}, 1};
    }
    struct fan halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i] = gather(site, &node->halves[i], next_leaf);
    }
    while (halves[0].count + halves[1].count > RQ_MESH_CHILDREN) {
        close_fan(&halves[halves[1].count > halves[0].count]);
    }
    const bool swap = second_is_nearer(site, node);
    struct fan fan = halves[swap];
    for (size_t i = 0; i < halves[!swap].count; i++) {
        fan.at[fan.count++] = halves[!swap].at[i];
    }
    return fan;
}

struct mesh_writer {
    struct site *site;
    const rq_bvh_grid *grid;
    struct bytes bytes;
};

static void align(struct bytes *bytes, size_t multiple) {
    static const uint8_t zeros[RQ_PAGE_BYTES];
    bytes_add(bytes, zeros, -bytes->size % multiple);
}

static uint32_t reserve_node(struct bytes *bytes) {
    align(bytes, RQ_PAGE_BYTES);
    return bytes_add(bytes, &(rq_mesh_node){0}, sizeof(rq_mesh_node));
}

/* Siblings lie together: the nodes, then the leaves, then their attributes. */
static void write_children(struct mesh_writer *writer, const struct fan *fan, uint32_t offsets[]) {
    struct bytes *bytes = &writer->bytes;
    for (size_t i = 0; i < fan->count; i++) {
        if (fan->at[i].node) {
            offsets[i] = reserve_node(bytes);
        }
    }
    for (size_t i = 0; i < fan->count; i++) {
        if (fan->at[i].leaf) {
            offsets[i] = write_leaf(writer->site, fan->at[i].leaf, bytes);
        }
    }
    for (size_t i = 0; i < fan->count; i++) {
        if (fan->at[i].leaf) {
            write_attributes(writer->site, fan->at[i].leaf, offsets[i], bytes);
        }
    }
    align(bytes, sizeof(rq_mesh_row));
}

/* Fills in the node that is reserved `at` there, writes all below it, and frees that. */
static void write_fan(struct mesh_writer *writer, const struct fan *fan, uint32_t at,
                      uint32_t then) {
    rq_mesh_node node = {.first = (uint32_t)writer->bytes.size, .then = then};
    uint32_t offsets[RQ_MESH_CHILDREN] = {0};
    write_children(writer, fan, offsets);
    for (uint32_t i = 0; i < fan->count; i++) {
        const struct child *child = &fan->at[i];
        to_slabs(child->bounds, writer->grid, node.boxes[i]);
        node.children[i] = (uint16_t)((offsets[i] - node.first) |
                                      (child->node ? RQ_CHILD_IS_NODE : RQ_CHILD_IS_LEAF));
        if (child->node) {
            write_fan(writer, child->node, offsets[i], i + 1 < fan->count ? at + i + 1 : then);
            free(child->node);
        }
    }
    memcpy(bytes_at(&writer->bytes, at), &node, sizeof node);
}

static void write_mesh_tree(struct site *site, const struct mesh_tree *tree) {
    struct mesh_writer writer = {.site = site, .grid = &tree->grid};
    const struct leaf *next_leaf = tree->leaves;
    const struct fan root = gather(site, &tree->root, &next_leaf);
    write_fan(&writer, &root, reserve_node(&writer.bytes), 0);
    align(&writer.bytes, RQ_PAGE_BYTES);

    const rq_mesh record = {tree->grid,
                            add_bulk(site->packer, writer.bytes.data, writer.bytes.size),
                            (uint32_t)writer.bytes.size};
    const size_t start = bytes_add(site->records, &record, sizeof record);
    note_source(&site->packer->record_sources, start, start + sizeof record,
                cite_shape(tree->root.entries->item->shape));
    site->packer->tally.bytes += record.size;
    site->packer->needs.features |= RQ_MESHES;
    bytes_free(&writer.bytes);
}

void write_mesh(struct site *site, const struct item *triangles, size_t count) {
    struct entry *entries = allocate(count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i].item = &triangles[i];
        entries[i].bounds = item_bounds(&triangles[i], &site->space);
    }
    site->packer->tally.triangles += (uint32_t)count;
    struct forest forest = {0};
    plant(&forest, entries, count, CROWDED_CORNERS);
    rq_point *points = snap_vertices(site, forest.trees, forest.count);
    for (struct mesh_tree *tree = forest.trees; tree < forest.trees + forest.count; tree++) {
        write_mesh_tree(site, tree);
        free_tree(&tree->root);
        free(tree->leaves);
    }
    free(points);
    free(forest.trees);
    free(entries);
}
